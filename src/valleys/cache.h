#pragma once

#include <list>
#include <map>
#include <memory>
#include <mutex>

namespace terrella {

/// Keeps the values most recently used, up to a number of bytes. A `Value` has `bytes()`. Threads that want
/// the same one wait for the first to make it.
template <class Name, class Value>
class Cache {
public:
    explicit Cache(std::size_t most_bytes) : most_bytes_(most_bytes) {}

    template <class Make>
    std::shared_ptr<const Value> get(const Name& name, const Make& make) {
        const std::shared_ptr<Entry> entry = entry_for(name);
        std::call_once(entry->made, [&] {
            entry->value = make();
            count(*entry);
        });
        return {entry, &entry->value};
    }

    [[nodiscard]] std::size_t bytes() const {
        const std::scoped_lock lock(mutex_);
        return bytes_;
    }

private:
    struct Entry {
        Name name;
        std::once_flag made;
        Value value;
        std::size_t bytes = 0;
        bool is_kept = true;
    };
    using Recency = std::list<std::shared_ptr<Entry>>;

    std::shared_ptr<Entry> entry_for(const Name& name) {
        const std::scoped_lock lock(mutex_);
        const auto [found, is_new] = by_name_.try_emplace(name);
        if (is_new) {
            found->second = newest_first_.insert(newest_first_.begin(), std::make_shared<Entry>());
            newest_first_.front()->name = name;
        }
        newest_first_.splice(newest_first_.begin(), newest_first_, found->second);
        return newest_first_.front();
    }

    void count(Entry& entry) {
        const std::scoped_lock lock(mutex_);
        if (!entry.is_kept) return;
        constexpr std::size_t bookkeeping_bytes = 256;
        entry.bytes = entry.value.bytes() + sizeof(Entry) + bookkeeping_bytes;
        bytes_ += entry.bytes;
        while (bytes_ > most_bytes_) {
            Entry& oldest = *newest_first_.back();
            oldest.is_kept = false;
            bytes_ -= oldest.bytes;
            by_name_.erase(oldest.name);
            newest_first_.pop_back();
        }
    }

    std::size_t most_bytes_;
    mutable std::mutex mutex_;
    Recency newest_first_;
    std::map<Name, typename Recency::iterator> by_name_;
    std::size_t bytes_ = 0;
};

}  // namespace terrella
