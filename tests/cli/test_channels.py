"""`channels`: promoting, adopting, rolling back and collecting."""
import json
import shutil

from trees import Pack, TreeTest

CHANNELS = "channels --dist dist"
MOD = {"dataset": "mod", "data_version": f"{9:016x}", "file": "all.pack", "nside_max": 64}


class Promoting(TreeTest):
    def test_entries_rise_one_channel_at_a_time(self) -> None:
        self.lay(Pack(1), "unstable")
        self.lay(Pack(2), "unstable", body="eos")
        self.assert_changes_nothing(f"{CHANNELS} --to preprod", 1, "dev holds nothing")
        self.assert_changes_nothing(f"{CHANNELS} --to dev --dry-run", 0, f"eos {2:016x} (was not listed)")
        self.channels("--to dev --planet eos")
        channel = self.read_json("dist/channels/dev.json")
        self.assertRegex(channel.pop("promoted_at"), r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$")
        self.assertEqual(channel, {"channel": "dev", "planets": {"eos": Pack(2).entry},
                                   "promoted_from": "unstable"})
        for target in ("dev", "preprod", "prod"):
            self.channels(f"--to {target}")
        self.assertEqual(self.held("prod"), {"ares": 1, "eos": 2})
        self.assert_changes_nothing(f"{CHANNELS} --to prod", 0, "no change")

    def test_one_failure_cancels_all(self) -> None:
        self.lay(Pack(1), "unstable")
        self.lay(Pack(2), "unstable", body="eos")
        self.assert_changes_nothing(f"{CHANNELS} --to dev --planet ares --planet rhea", 1, "not list rhea")
        for changes, message in (({"data_version": f"../ares/{1:016x}"}, "do not name a folder"),
                                 ({"data_version": "gone"}, "gone is missing"),
                                 ({"tile_res": 5}, "tile_res as 4"), ({"nside_max": None}, "nside_max")):
            self.edit("unstable", "eos", {**Pack(2).entry, **changes})
            self.assert_changes_nothing(f"{CHANNELS} --to dev", 1, message)
        self.edit("unstable", "eos", Pack(2).entry)
        (self.dist / f"eos/{2:016x}/floor.bin").unlink()
        self.assert_changes_nothing(f"{CHANNELS} --to dev", 1, "floor.bin is missing")
        self.edit("unstable", "eos", {**Pack(2).entry, "floor_nside_max": 0})
        self.channels("--to dev")

    def test_adopting_copies_latest_json(self) -> None:
        self.lay(Pack(1))
        self.lay(Pack(2), body="eos")
        self.assert_changes_nothing(f"{CHANNELS} --adopt --dry-run", 0, "unstable: ares")
        self.channels("--adopt --planet eos")
        self.assertEqual(self.entries("unstable"), {"eos": Pack(2).entry})
        self.channels("--adopt")
        self.assertEqual(self.held("unstable"), {"ares": 1, "eos": 2})
        self.lay(Pack(3))
        (self.dist / f"ares/{3:016x}/n1/f0/f7.bin").unlink()
        self.assert_changes_nothing(f"{CHANNELS} --adopt", 1, "f7.bin is missing")

    def test_unknown_bodies_and_keys_survive_to_the_digit(self) -> None:
        self.lay(Pack(1))
        self.write(f"dist/ares.mod/{9:016x}/all.pack", "theirs")
        numbers = ["123456789012345678901234567890", "0.10", "1E+2", "-0.0", "1e-07"]
        extras = {"numbers": "here", "\u00e9\U0001f30d": [None, True, {}, []], "history": "theirs"}
        for channel in ("unstable", "dev"):
            self.edit(channel, "ares", {**Pack(1).entry, channel: "note"})
            self.edit(channel, "ares.mod", MOD, **extras)
            name = f"dist/channels/{channel}.json"
            self.write(name, self.read_bytes(name).decode().replace('"here"', f"[{','.join(numbers)}]"))
        self.publish(Pack(2))
        self.channels("--to dev")
        self.assertEqual(self.entries("dev")["ares"], {**Pack(2).entry, "unstable": "note", "dev": "note"})
        self.channels("--rollback dev")
        self.assertEqual(self.entries("dev")["ares"], {**Pack(1).entry, "dev": "note"})
        for channel in ("unstable", "dev"):
            text = self.read_bytes(f"dist/channels/{channel}.json")
            found = json.loads(text, parse_float=str, parse_int=str)
            self.assertEqual({key: found[key] for key in extras}, {**extras, "numbers": numbers})
            self.assertEqual(self.entries(channel)["ares.mod"], MOD)
        self.assert_changes_nothing("publish a.pack --out dist --planet ares.mod", 1, "another dataset")
        (self.dist / f"ares.mod/{9:016x}/all.pack").unlink()
        self.assert_changes_nothing(f"{CHANNELS} --to preprod", 1, "all.pack is missing")

    def test_an_unreadable_channel_stops_every_command(self) -> None:
        self.lay(Pack(1))
        self.lay(Pack(2), "unstable")
        Pack(3).save(self.folder / "a.pack")
        self.write("dist/channels/prod.json", '{"planets": {')
        for flags in ("--list", "--to dev", "--adopt", "--rollback dev", "--gc"):
            self.assert_changes_nothing(f"{CHANNELS} {flags}", 1,
                                        "prod.json: not valid JSON: parse error at line 1")
        self.assert_changes_nothing("publish a.pack --out dist", 1, "prod.json")
        for text in ("", "[]", "{}", '{"planets": []}', '{"planets": {"a": {}, "a": {}}}', "[" * 100000,
                     '{"planets": {}, "terrella_history": {"format": 2, "planets": {}}}'):
            self.write("dist/channels/prod.json", text)
            self.assert_changes_nothing(f"{CHANNELS} --gc", 1, "prod.json")
        (self.dist / "channels/prod.json").unlink()
        (self.dist / "channels/prod.json").symlink_to("nowhere")
        self.assert_changes_nothing(f"{CHANNELS} --gc", 1, "prod.json")

    def test_listing(self) -> None:
        self.lay(Pack(1), "unstable", "dev", "event")
        self.publish(Pack(2))
        self.edit("prod", "eos", {"data_version": "gone"})
        result = self.terrella(f"{CHANNELS} --list")
        one, two = Pack(1).version, Pack(2).version
        self.assertEqual([line.split() for line in result.stdout.splitlines()],
                         [["body", "unstable", "dev", "preprod", "prod", "event", "latest.json"],
                          ["ares", two, one, "-", "-", one, two], ["before", one],
                          ["eos", "-", "-", "-", "gone", "-", "-"]])
        self.assertIn("eos/gone, which is missing", result.stderr)
        listed = json.loads(self.channels("--list --json --planet ares"))
        self.assertEqual(listed["channels"]["unstable"],
                         {"planets": {"ares": Pack(2).entry}, "previous": {"ares": Pack(1).entry}})
        self.assertEqual(listed["latest"], {"ares": Pack(2).entry})

    def test_bad_usage(self) -> None:
        self.lay(Pack(1), "unstable")
        for flags, message in {"": "--list", "--list --gc": "excludes", "--to unstable": "preprod or prod",
                               "--rollback live": "unknown channel", "--adopt --keep 0": "--gc"}.items():
            self.assert_refused(f"{CHANNELS} {flags}", 2, message)
        self.assert_refused("channels --dist none --list", 1, "none: is not a folder")
        self.assert_refused(f"{CHANNELS} --gc --planet aries", 1, 'no body "aries"')


class RollingBack(TreeTest):
    def promote(self, **numbers: int) -> None:
        for body, number in numbers.items():
            self.lay(Pack(number), "unstable", body=body)
        self.channels("--to dev")

    def test_each_rollback_undoes_one_more_change(self) -> None:
        self.promote(ares=1, eos=1)
        self.assert_changes_nothing(f"{CHANNELS} --rollback dev", 1, "nothing to roll back to")
        self.promote(ares=2, eos=2, rhea=2)
        self.promote(ares=3)
        self.channels("--to dev")
        self.assert_changes_nothing(f"{CHANNELS} --rollback dev --dry-run", 0,
                                    f"ares {2:016x} (was {3:016x})")
        self.assertIn(f"prod does not list ares, so its players get {3:016x}",
                      self.channels("--rollback dev"))
        self.assertEqual(self.held("dev"), {"ares": 2, "eos": 2, "rhea": 2})
        self.assertIn("dev does not list rhea", self.channels("--rollback dev"))
        self.assertEqual(self.held("dev"), {"ares": 1, "eos": 1})
        self.assert_changes_nothing(f"{CHANNELS} --rollback dev", 1, "nothing to roll back to")

    def test_one_body_goes_back_alone_and_at_most_five_times(self) -> None:
        for number in range(1, 8):
            self.promote(ares=number, eos=number)
        for _ in range(5):
            self.channels("--rollback dev --planet eos --planet eos")
        self.assertEqual(self.held("dev"), {"ares": 7, "eos": 2})
        self.assert_changes_nothing(f"{CHANNELS} --rollback dev --planet eos", 1, "no earlier version of eos")

    def test_a_change_by_another_program_is_undone_first(self) -> None:
        self.promote(ares=1)
        self.promote(ares=2)
        self.lay(Pack(3))
        self.edit("dev", "ares", Pack(3).entry)
        self.channels("--rollback dev")
        self.assertEqual(self.held("dev"), {"ares": 2})
        self.edit("dev", "ares", {**Pack(2).entry, "note": "by hand"})
        self.channels("--rollback dev")
        self.assertEqual(self.entries("dev"), {"ares": {**Pack(1).entry, "note": "by hand"}})


class Collecting(TreeTest):
    def test_it_spares_what_a_channel_holds_or_held_last(self) -> None:
        self.lay(Pack(1), "event")
        for number in (2, 3, 4, 5):
            self.publish(Pack(number))
        self.assert_changes_nothing(f"{CHANNELS} --gc --keep 3", 0, "nothing to delete")
        self.assert_changes_nothing(f"{CHANNELS} --gc --dry-run", 0, f"would delete ares/{3:016x}")
        self.channels("--gc")
        self.assertEqual(self.versions(), {1, 4, 5})
        self.channels("--rollback unstable")
        self.assert_changes_nothing(f"{CHANNELS} --rollback unstable", 1, f"{3:016x} is missing")
        self.assert_changes_nothing(f"{CHANNELS} --gc", 0, "kept because latest.json names it")
        self.publish(Pack(6))
        self.channels("--gc --keep 0")
        self.assertEqual(self.versions(), {1, 6})
        self.assert_holds(Pack(6))

    def test_it_deletes_nothing_but_version_folders(self) -> None:
        for body in ("unlisted", "vague", "linked", "ares"):
            self.lay(Pack(1), body=body)
            self.lay(Pack(2), *([] if body == "unlisted" else ["prod"]), body=body)
        self.edit("dev", "vague", "latest")
        self.edit("dev", "..", Pack(2).entry)
        (self.dist / "linked").rename(self.folder / "outside")
        (self.dist / "linked").symlink_to(self.folder / "outside")
        (self.dist / f"ares/{3:016x}").symlink_to(self.folder / f"outside/{1:016x}")
        (self.dist / "ares" / f"{1:016x}").rename(self.dist / "ares/backup")
        self.write(f"dist/ares/{4:016x}", "a file")
        self.write("dist/ares/notes/a.txt", "kept")
        # This version is live under another body's name.
        self.lay(Pack(5))
        self.lay(Pack(2))
        (self.dist / "mars").symlink_to("ares")
        self.edit("prod", "mars", Pack(5).entry)
        self.edit("prod", "ares.mod", MOD)
        for number in (8, 9):
            self.write(f"dist/ares.mod/{number:016x}/all.pack", "theirs")
        self.assert_changes_nothing(f"{CHANNELS} --gc", 0, "nothing to delete")

        before = self.names_in("dist/ares")
        self.lay(Pack(6, data_version="spring"))
        self.lay(Pack(2))
        (self.dist / "ares/spring/link").symlink_to(self.folder / "outside")
        shutil.copytree(self.dist / "ares/backup/n1", self.dist / f"ares/{7:016x}/n1")
        self.channels("--gc --planet ares --planet ares.mod")
        self.assertEqual((self.names_in("dist/ares"), self.versions("ares.mod")), (before, {9}))
        self.assert_holds(Pack(1), body="linked")
