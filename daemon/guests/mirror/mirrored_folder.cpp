#include "daemon/guests/mirror/mirrored_folder.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>
#include <utility>
#include <vector>

#include "daemon/guests/mirror/folder_walk.hpp"

namespace gloam::daemon {
namespace {

constexpr const char* copying_files = "cannot copy a guest game's files";

/// Returns nothing if the path is no longer a plain file.
std::optional<std::string> mirrored_file(int folder, const std::string& path, std::int64_t size) {
  const Descriptor file = open_below(folder, path);
  struct stat status {};
  if (!file || fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) {
    return std::nullopt;
  }
  return read_all(file.get(), size, copying_files);
}

/// Returns the path's parent folder, if that exists, and its last component.
std::pair<Descriptor, std::string> parent_and_name(int folder, const std::string& path) {
  const std::size_t start = path.rfind('/') + 1;
  return {open_below(folder, std::string_view(path).substr(0, start)), path.substr(start)};
}

/// An entry that is in the way is left alone, as another sitting may have put it there.
void change_entry(int folder, const std::string& path,
                  const std::function<int(int parent, const char* name)>& change) {
  if (const auto [parent, name] = parent_and_name(folder, path); parent) {
    if (change(parent.get(), name.c_str()) != 0) {
      throw_if_machine_failed(copying_files);
    }
    checked(fsync(parent.get()), copying_files);
  }
}

}  // namespace

MirroredFolder::MirroredFolder(Descriptor memory, Descriptor disk, Terms terms)
    : memory_{std::move(memory)}, disk_{std::move(disk)}, terms_(terms) {
  struct stat top {};
  checked(fstat(memory_.folder.get(), &top), copying_files);
  walk_below(memory_.folder.get(), [&](const std::string& path, const struct stat& status) {
    if (status.st_dev == top.st_dev) {
      return WalkStep::go_on;
    }
    mounts_.insert(path);
    return WalkStep::pass_over;
  });
  // A game that started without its save would offer a new character.
  if (!terms_.is_shared && !list(disk_)) {
    throw std::runtime_error("the player's folder is larger than guests.folder_mib");
  }
  copy_in();
}

MirroredFolder::Stamp MirroredFolder::stamp_of(const struct stat& status) {
  if (S_ISDIR(status.st_mode)) {
    return {.is_folder = true};
  }
  return {false, status.st_ino, status.st_size,
          status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec};
}

std::size_t MirroredFolder::bytes_in(const Listing& listing) {
  std::size_t total = 0;
  for (const auto& [path, stamp] : listing) {
    total += 4096 + stamp.size;
  }
  return total;
}

std::optional<MirroredFolder::Listing> MirroredFolder::list(const Side& side) const {
  struct stat top {};
  checked(fstat(side.folder.get(), &top), copying_files);
  // A shared folder may have grown under an earlier, higher limit. It can then only shrink.
  const std::size_t most_bytes = terms_.most_bytes * (terms_.is_shared ? 4 : 1);
  Listing listing;
  std::size_t total = 0;
  const bool is_whole =
      walk_below(side.folder.get(), [&](const std::string& path, const struct stat& status) {
        if (mounts_.contains(path) || (&side == &memory_ && status.st_dev != top.st_dev)) {
          return WalkStep::pass_over;
        }
        if ((S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)) &&
            !path.starts_with(mirror_draft_mark)) {
          listing[path] = stamp_of(status);
        }
        total += bytes_counted_for(status);
        return total > most_bytes ? WalkStep::stop : WalkStep::go_on;
      });
  return is_whole ? std::optional(std::move(listing)) : std::nullopt;
}

MirroredFolder::Outcome MirroredFolder::copy_changes() {
  const Outcome outcome = copy_out(false);
  rounds_unsettled_ = outcome == Outcome::still_changing ? rounds_unsettled_ + 1 : 0;
  if (terms_.is_shared && outcome == Outcome::copied) {
    copy_in();
  }
  return outcome;
}

MirroredFolder::Outcome MirroredFolder::copy_the_rest() { return copy_out(true); }

MirroredFolder::Outcome MirroredFolder::copy_out(bool is_last) {
  // File times come from a coarse clock, so only an older one proves that no write has followed.
  constexpr std::chrono::nanoseconds settling = std::chrono::milliseconds(20);
  const std::chrono::nanoseconds start = std::chrono::system_clock::now().time_since_epoch();
  // A game that never pauses is copied as it goes.
  const bool waits_for_pause = rounds_unsettled_ < 5;
  const std::optional<Listing> now = list(memory_);
  if (!now || would_overfill(*now)) {
    return Outcome::overfull;
  }
  Contents contents;
  for (const auto& [path, stamp] : *now) {
    const auto before = memory_.copied.find(path);
    const bool is_unchanged = before != memory_.copied.end() && before->second == stamp;
    // A write through mmap may leave no trace in the stamp.
    if (is_unchanged && (stamp.is_folder || !is_last || terms_.is_shared)) {
      continue;
    }
    auto bytes = stamp.is_folder ? "" : mirrored_file(memory_.folder.get(), path, stamp.size);
    if (!bytes || (!is_last && waits_for_pause &&
                   std::abs(start.count() - stamp.changed_ns) < settling.count())) {
      return Outcome::still_changing;
    }
    if (!is_unchanged || bytes != mirrored_file(disk_.folder.get(), path, stamp.size)) {
      contents[path] = std::move(*bytes);
    }
  }
  if (contents.empty() && *now == memory_.copied) {
    return Outcome::copied;
  }
  if (waits_for_pause && list(memory_) != now) {
    return Outcome::still_changing;
  }
  return apply(memory_, disk_, *now, contents) ? Outcome::copied : Outcome::no_room;
}

bool MirroredFolder::would_overfill(const Listing& now) const {
  if (!terms_.is_shared || bytes_in(now) <= bytes_in(memory_.copied)) {
    return false;
  }
  const std::optional<Listing> on_disk = list(disk_);
  return !on_disk ||
         bytes_in(*on_disk) + bytes_in(now) - bytes_in(memory_.copied) > terms_.most_bytes;
}

void MirroredFolder::copy_in() {
  std::optional<Listing> now = list(disk_);
  if (!now || *now == disk_.copied) {
    return;
  }
  Contents contents;
  for (const auto& [path, stamp] : *now) {
    const auto before = disk_.copied.find(path);
    if (before != disk_.copied.end() && before->second == stamp) {
      continue;
    }
    auto bytes = stamp.is_folder ? "" : mirrored_file(disk_.folder.get(), path, stamp.size);
    if (bytes) {
      contents[path] = std::move(*bytes);
    } else if (!terms_.is_shared) {
      throw std::runtime_error("cannot read " + path + " in the player's folder");
    }
  }
  apply(disk_, memory_, *now, contents);
}

// Deletions come last, so that a crash halfway leaves either a save or the files it was made from.
bool MirroredFolder::apply(Side& from, Side& to, const Listing& now, const Contents& contents) {
  const auto remove_where = [&](const auto& is_due) {
    std::vector<std::pair<std::string, Stamp>> due;
    std::copy_if(from.copied.rbegin(), from.copied.rend(), std::back_inserter(due), is_due);
    for (const auto& [path, stamp] : due) {
      change_entry(to.folder.get(), path,
                   [flag = stamp.is_folder ? AT_REMOVEDIR : 0](int parent, const char* name) {
                     return unlinkat(parent, name, flag);
                   });
      from.copied.erase(path);
      to.copied.erase(path);
    }
  };
  for (const auto& entry : contents) {
    const std::string& path = entry.first;
    const Stamp& stamp = now.at(path);
    if (const auto before = from.copied.find(path);
        before != from.copied.end() && before->second.is_folder != stamp.is_folder) {
      remove_where([&](const auto& old) { return (old.first + '/').starts_with(path + '/'); });
    }
    if (&to == &disk_ &&
        free_bytes_at(to.folder.get()) - std::ssize(entry.second) < terms_.reserve_bytes) {
      return false;
    }
    if (stamp.is_folder) {
      change_entry(to.folder.get(), path,
                   [](int parent, const char* name) { return mkdirat(parent, name, 0755); });
      to.copied[path] = stamp;
    } else if (!put_file(to, path, entry.second)) {
      return false;
    }
    from.copied[path] = stamp;
  }
  remove_where([&](const auto& old) { return !now.contains(old.first); });
  return true;
}

bool MirroredFolder::put_file(Side& to, const std::string& path, std::string_view bytes) {
  constexpr std::size_t piece = 256 * 1024;
  const int folder = to.folder.get();
  const std::string name = std::string(mirror_draft_mark) + std::to_string(std::random_device()());
  const Descriptor draft(checked(
      openat(folder, name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644), copying_files));
  const std::shared_ptr<void> tidying(nullptr, [&](void*) { unlinkat(folder, name.c_str(), 0); });
  // Other mirrors write at the same time, so the free space is measured for each piece.
  for (; !bytes.empty(); bytes.remove_prefix(std::min(piece, bytes.size()))) {
    if (&to == &disk_ && free_bytes_at(folder) < terms_.reserve_bytes) {
      return false;
    }
    write_all(draft.get(), bytes.substr(0, piece), copying_files);
  }
  checked(fsync(draft.get()), copying_files);
  change_entry(folder, path, [&](int parent, const char* last) {
    return renameat(folder, name.c_str(), parent, last);
  });
  struct stat status {};
  checked(fstat(draft.get(), &status), copying_files);
  to.copied[path] = stamp_of(status);
  return true;
}

}  // namespace gloam::daemon
