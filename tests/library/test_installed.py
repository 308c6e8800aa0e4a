"""The library as another project meets it."""
import os
import re
import subprocess
import zipfile

from binding import LIBRARY
from program import ROOT, ProgramTest

BUILD = os.environ.get("TERRELLA_BUILD", str(ROOT / "build"))
STRICT = ("-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-pedantic", "-Werror")


class Installed(ProgramTest):
    def call(self, *command: object, stdin: str = "") -> str:
        result = subprocess.run([str(word) for word in command], cwd=self.folder, input=stdin,
                                capture_output=True, encoding="utf-8")
        self.assertEqual(result.returncode, 0, f"{command}\n{result.stdout}\n{result.stderr}")
        return result.stdout

    def symbols(self, flag: str) -> set[str]:
        lines = self.call("nm", "--dynamic", flag, "--format=posix", LIBRARY).splitlines()
        return {re.split("[@ ]", line)[0] for line in lines}

    def test_the_example_builds_against_a_copy_that_was_installed_and_moved(self) -> None:
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        prefix = (self.folder / "first").rename(self.folder / "moved here")
        example = ROOT / "examples/library"
        self.call("cmake", "-S", example, "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.call("cmake", "--build", "build")
        self.assertIn(str(prefix), self.call("ldd", "build/profile"))

        io = ROOT / "examples/io.json"
        rows = [line.split() for line in self.call("build/profile", io).splitlines()]
        self.assertEqual(len(rows), 19)
        sampled = self.call(prefix / "bin/terrella", "sample", io, "--spacing-m", 100,
                            stdin="".join(f"{row[0]} 0\n" for row in rows))
        self.assertEqual([row[1] for row in rows], sampled.split())
        self.assertLessEqual(len((example / "profile.cpp").read_text().splitlines()), 30)

    def test_the_installed_program_has_its_examples_manual_completions_and_plugin(self) -> None:
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "usr")
        share = self.folder / "usr/share"
        self.assertIn("Kallast",
                      self.call(self.folder / "usr/bin/terrella", "bodies", share / "terrella/examples"))
        self.assertIn(r"\-\-resume", (share / "man/man1/terrella.1").read_text())
        typed = "COMP_WORDS=(terrella generate --res); COMP_CWORD=2; _terrella; echo ${COMPREPLY[@]}"
        self.assertEqual(self.call("bash", "-c", f". {share}/bash-completion/completions/terrella; {typed}"),
                         "--resume\n")
        with zipfile.ZipFile(share / "terrella/terrella_export.zip") as plugin:
            self.assertLessEqual({"terrella_export/metadata.txt", "terrella_export/__init__.py"},
                                 set(plugin.namelist()))

    def test_its_headers_suit_old_and_strict_compilers(self) -> None:
        for compiler, language, standard, header in (("cc", "c", "c99", "h"), ("c++", "c++", "c++11", "hpp")):
            self.call(compiler, "-x", language, f"-std={standard}", *STRICT, "-fsyntax-only",
                      f"-I{ROOT}/include", "-", stdin=f"#include <terrella/terrella.{header}>\n")

    def test_it_needs_no_gis_or_graphics_library(self) -> None:
        needed = self.call("ldd", LIBRARY)
        self.assertIn("libtbb", needed)
        self.assertNotRegex(needed, "(?i)gdal|proj[.]|cgal|mpfr|pango|cairo|sqlite|exr")

    def test_it_shows_only_what_its_header_declares(self) -> None:
        header = (ROOT / "include/terrella/terrella.h").read_text()
        declared = re.findall(r"^TERRELLA_API .*?(\w+)\(", header, re.M)
        self.assertEqual(self.symbols("--defined-only"), set(declared))

    def test_it_has_no_way_to_print_or_exit_or_to_change_its_host(self) -> None:
        used = self.symbols("--undefined-only")
        self.assertIn("mmap", used)
        self.assertEqual(used & {"exit", "_exit", "quick_exit", "abort", "signal", "sigaction", "setlocale",
                                 "stdout", "stderr", "printf", "puts", "_ZSt4cout", "_ZSt4cerr", "_ZSt4clog",
                                 "mallopt", "getenv", "chdir"}, set())

    def test_as_a_subproject_it_looks_for_nothing_that_only_the_program_needs(self) -> None:
        self.write("game/CMakeLists.txt", f"""
            cmake_minimum_required(VERSION 3.22)
            project(game CXX)
            include(FetchContent)
            FetchContent_Declare(terrella SOURCE_DIR "{ROOT}")
            FetchContent_MakeAvailable(terrella)
            add_executable(game "{ROOT}/examples/library/profile.cpp")
            target_link_libraries(game PRIVATE terrella::terrella)""")
        self.call("cmake", "-S", "game", "-B", "build", "-G", "Ninja")
        self.assertNotRegex(self.read_bytes("build/CMakeCache.txt").decode(), "GDAL|CGAL|pango|OpenEXR")
        self.assertIn("libterrella.so", self.call("ninja", "-C", "build", "-t", "commands", "game"))
