#include "daemon/guests/sandbox/guest_sandbox.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "daemon/base/system/files.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/viewing/recordings/ttyrec_charset.hpp"
#include "game/protocol/wire/crypto.hpp"

namespace gloam::daemon {
namespace {

constexpr const char* keeper_inside = "/.keeper";

void add_words(GuestSandbox::Words& words, std::initializer_list<std::string> more) {
  words.insert(words.end(), more);
}

std::string short_digest(std::string_view bytes) {
  return protocol::to_hex(protocol::digest(bytes)).substr(0, 16);
}

std::vector<std::string> shared_folders_of(const GuestEntry& entry) {
  std::vector<std::string> paths;
  std::ranges::copy_if(entry.shared, std::back_inserter(paths),
                       [](const std::string& path) { return path.ends_with('/'); });
  return paths;
}

}  // namespace

GuestSandbox::GuestSandbox(GuestPaths places, const GuestSettings& settings,
                           std::vector<std::filesystem::path> secrets, std::string_view keeper)
    : places_(std::move(places)),
      settings_(settings),
      secrets_(std::move(secrets)),
      keeper_(places_.root / "keepers" / short_digest(keeper)) {
  secrets_.push_back(places_.root);
}

// The copy is named by its hash, so that two nodes of different builds can share the folder.
void GuestSandbox::install_keeper(std::string_view program) const {
  make_folder(keeper_.parent_path());
  if (!exists(keeper_)) {
    replace_file(keeper_, program, 0700);
  }
}

std::filesystem::path GuestSandbox::file_for(const GuestEntry& entry,
                                             const std::string& contents) const {
  return places_.of_game(entry) / "files" / short_digest(contents);
}

void GuestSandbox::install_files(const GuestEntry& entry) const {
  make_folder(places_.of_game(entry) / "files");
  for (const auto& [inside, contents] : entry.files) {
    if (!exists(file_for(entry, contents))) {
      replace_file(file_for(entry, contents), contents, 0600);
    }
  }
}

// There is no /proc, which reveals the host and which a container often forbids mounting.
GuestSandbox::Words GuestSandbox::bare() const {
  return {settings_.guests_bubblewrap,
          "--unshare-all",
          "--unshare-user",
          "--as-pid-1",
          "--hostname",
          "gloam",
          "--ro-bind",
          keeper_,
          keeper_inside};
}

void GuestSandbox::add_readable(Words& words, const std::string& outside,
                                const std::string& inside) const {
  add_words(words, {"--ro-bind", outside, inside});
  std::error_code unreachable;
  const std::filesystem::path source = std::filesystem::canonical(outside, unreachable);
  std::vector<std::filesystem::path> covered;
  for (const std::filesystem::path& secret : secrets_) {
    const auto below = canonical(secret, unreachable).lexically_relative(source);
    const bool is_covered = std::ranges::any_of(covered, [&](const std::filesystem::path& folder) {
      return *below.lexically_relative(folder).begin() != "..";
    });
    if (unreachable || below.empty() || *below.begin() == ".." || is_covered) {
      continue;
    }
    const std::string place = inside / covered.emplace_back(below);
    if (is_directory(secret)) {
      add_words(words, {"--tmpfs", place, "--remount-ro", place});
    } else {
      add_words(words, {"--ro-bind", "/dev/null", place});
    }
  }
}

void GuestSandbox::add_system(Words& words, const GuestEntry& entry, const Run& run) const {
  for (const char* const path : {"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64",
                                 "/etc/alternatives", "/etc/terminfo", "/etc/ld.so.cache"}) {
    if (std::filesystem::is_symlink(path)) {
      add_words(words, {"--symlink", std::filesystem::read_symlink(path), path});
    } else if (std::filesystem::exists(path)) {
      add_readable(words, path, path);
    }
  }
  const std::filesystem::path users = places_.sitting_folder(run.key) / "passwd";
  write_file(users, passwd_of(entry, run.player));
  add_words(words, {"--ro-bind", users, "/etc/passwd", "--dev", "/dev", "--remount-ro", "/dev",
                    "--size", std::to_string(16 << 20), "--tmpfs", "/tmp"});
  for (const auto& [inside, outside] : entry.reads) {
    add_readable(words, outside, inside);
  }
}

void GuestSandbox::add_folders(Words& words, const GuestEntry& entry, const Run& run) const {
  const std::filesystem::path folder = filled_in(entry.folder, player_values(entry, run.player));
  const std::string size = std::to_string(mib_in_memory() << 20);
  add_words(words, {"--size", size, "--tmpfs", folder});
  // The paths are sorted, so that a folder is mounted before a file in it. The file size limit
  // bounds a single shared file, so that is mounted straight from the disk and its locks work.
  for (const std::string& path : std::set(entry.shared.begin(), entry.shared.end())) {
    if (path.ends_with('/')) {
      add_words(words, {"--size", size, "--tmpfs", folder / path});
    } else {
      add_words(words, {"--bind", places_.shared(entry) / without_root(path), folder / path});
    }
  }
  for (const std::string& path : entry.caches) {
    add_words(words, {run.writes_caches ? "--bind" : "--ro-bind",
                      places_.caches(entry) / without_root(path), folder / path});
  }
  for (const auto& [inside, contents] : entry.files) {
    add_words(words, {"--ro-bind", file_for(entry, contents), inside});
  }
  add_words(words, {"--remount-ro", "/", "--chdir", folder});
}

GuestSandbox::Words GuestSandbox::for_game(const GuestEntry& entry, const Run& run) const {
  Words words = bare();
  add_words(words, {"--uid", std::to_string(entry.uid), "--gid", std::to_string(guest_group)});
  add_system(words, entry, run);
  add_folders(words, entry, run);
  for (const auto& [name, value] : environment_of(entry, run.player)) {
    add_words(words, {"--setenv", name, value});
  }
  const std::filesystem::path folder = filled_in(entry.folder, player_values(entry, run.player));
  const std::vector<std::string> shared = shared_folders_of(entry);
  add_words(words, {keeper_inside, "hand-over", std::to_string(1 + shared.size()), folder});
  for (const std::string& path : shared) {
    words.push_back(folder / path);
  }
  add_words(words, {keeper_inside, "keep", entry.charset});
  for (const std::int64_t number : std::initializer_list<std::int64_t>{
           run.size.columns, run.size.rows, save_signal_of(entry), settings_.guests_save_seconds,
           settings_.guests_memory_mib, mib_in_memory()}) {
    words.push_back(std::to_string(number));
  }
  words.push_back(entry.save_keys);
  words.insert(words.end(), run.command.begin(), run.command.end());
  return words;
}

GuestSandbox::Words GuestSandbox::for_mirror(const GuestEntry& entry, const std::string& key,
                                             std::int64_t reserve_mib) const {
  // Each sitting holds a copy of a shared folder in memory, so shared folders have a smaller limit.
  Words words{keeper_,
              "mirror",
              std::to_string(reserve_mib << 20),
              std::to_string(mib_in_memory() << 20),
              std::to_string((settings_.guests_folder_mib << 20) / 4),
              places_.overfull_mark(key),
              places_.home(key)};
  for (const std::string& path : shared_folders_of(entry)) {
    words.push_back(places_.shared(entry) / without_root(path));
  }
  return words;
}

GuestSandbox::Words GuestSandbox::for_converting(const std::string& game,
                                                 std::string_view ttyrec) const {
  if (std::error_code unreadable; !exists(keeper_, unreadable)) {
    throw Refusal("this node hosts no guest games, so it cannot play an imported recording yet");
  }
  Words words = bare();
  add_words(words, {"--remount-ro", "/", keeper_inside, "develop",
                    charset_of_ttyrec(ttyrec, entry_named(settings_.guest_entries, game).charset)});
  return words;
}

GuestSandbox::Words command_of(const GuestEntry& entry, const std::string& player) {
  GuestSandbox::Words words;
  if (!entry.before.empty()) {
    words = {"/bin/sh", "-c", "{\n" + entry.before + "\n} >/dev/null 2>&1\nexec \"$@\"", "sh"};
  }
  for (const std::string& word : entry.command) {
    words.push_back(filled_in(word, player_values(entry, player)));
  }
  return words;
}

}  // namespace gloam::daemon
