#include "ops/cli/import/files/save_import.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/guests/folders/folder_archive.hpp"
#include "game/protocol/wire/crypto.hpp"
#include "ops/cli/import/files/nethack_versions.hpp"
#include "ops/cli/import/old_server/path_pattern.hpp"
#include "sql/store/guests/guest_folders.hpp"
#include "sql/store/guests/imported_files.hpp"
#include "sql/store/guests/replaced_saves.hpp"

namespace gloam::ops {
namespace {

class SaveImport {
 public:
  SaveImport(const FileImport& import, const daemon::GuestEntry& entry, const sql::Account& account)
      : import_(import),
        database_(import.database),
        entry_(entry),
        account_(account),
        slot_{account.id, entry.name, "save"} {}

  /// Throws Refusal.
  void take(const std::string& path, FileCounts& counts) {
    const std::int64_t mib = import_.settings.guests_folder_mib;
    std::string save =
        import_.tree.open(path).bytes(mib << 20, fmt::format("guests.folder_mib, {} MiB", mib));
    if (save.empty()) {
      throw daemon::Refusal("it is empty");
    }
    const std::string file_digest(protocol::view(protocol::digest(save)));
    const auto earlier = sql::imported_file(database_, slot_);
    const bool is_same = earlier && earlier->file_digest == file_digest;
    if (is_same && earlier->path == path) {
      ++counts.unchanged;
      return;
    }
    daemon::FolderFiles files;
    files[daemon::filled_in(entry_.old.save_as, daemon::player_values(entry_, account_.name))] =
        std::move(save);
    const std::string archive = daemon::pack_files(files);
    if (!change_untouched_folder([&] {
          const std::string stored_digest(protocol::view(protocol::digest(archive)));
          sql::note_imported_file(database_, slot_, {path, file_digest, stored_digest});
          if (earlier && !is_same) {
            sql::replace_save(database_, account_, {entry_.name, "import", archive});
          } else {
            sql::save_guest_folder(database_, account_.id, entry_.name, archive);
          }
        }) &&
        !is_same) {
      throw daemon::Refusal(fmt::format("{} has played {} here, or has a folder that was loaded",
                                        account_.name, entry_.name));
    }
    ++(is_same ? counts.unchanged : earlier ? counts.updated : counts.added);
  }

  /// Removes an imported save, so that a character who has since died there does not live on here.
  void withdraw(const std::string& path, std::string_view cause) {
    if (change_untouched_folder([&] {
          sql::forget_imported_file(database_, slot_);
          sql::replace_save(database_, account_, {entry_.name, "import"});
        })) {
      import_.report.remark(path, fmt::format("{}, so {}'s copy goes too", cause, account_.name));
    }
  }

 private:
  bool is_untouched() const {
    const auto earlier = sql::imported_file(database_, slot_);
    const auto folder = sql::guest_folder_of(database_, account_.id, entry_.name);
    const bool is_as_imported =
        earlier ? folder && protocol::view(protocol::digest(*folder)) == earlier->stored_digest
                : !folder;
    return is_as_imported && !sql::has_played_here(database_, account_.id, entry_.name);
  }

  bool change_untouched_folder(const auto& change) {
    if (import_.is_dry_run) {
      return is_untouched();
    }
    sql::Transaction transaction(database_);
    if (!sql::hold_guest_folder(database_, account_.id, entry_.name) || !is_untouched()) {
      return false;
    }
    change();
    transaction.commit();
    return true;
  }

  const FileImport& import_;
  sql::Connection& database_;
  const daemon::GuestEntry& entry_;
  const sql::Account& account_;
  sql::FileSlot slot_;
};

/// Whether the file still exists, but no longer matches the game's patterns.
bool is_no_longer_matched(const FileImport& import, const daemon::GuestEntry& entry,
                          const std::string& path) {
  return !import.tree.starting_with(path).empty() &&
         std::ranges::all_of(entry.old.saves, [&](const std::string& pattern) {
           return names_by_pattern(pattern, path).empty();
         });
}

}  // namespace

void import_saves(const FileImport& import, const GameClaims& game) {
  const daemon::GuestEntry& entry = *game.entry;
  const auto earlier = sql::imported_saves(import.database, entry.name);
  const bool checks_versions = entry.old.save_format == "nethack" && !game.saves.empty();
  const auto hosted = checks_versions ? hosted_nethack_version(entry) : std::nullopt;
  if (checks_versions && !hosted) {
    import.report.remark(entry.name + " saves",
                         "their versions are not checked, since the program does not show its own");
  }
  std::set<std::string> settled;
  for (const auto& [name, files] : game.saves) {
    FileCounts& counts = import.report.counts(entry.name, "saves");
    for (const std::string* const path : files.paths) {
      try {
        if (files.paths.size() > 1) {
          throw daemon::Refusal(
              fmt::format("{} has {} saves; name one version's in guests.games.{}.import.saves",
                          name, files.paths.size(), entry.name));
        }
        if (hosted) {
          check_nethack_save(import.tree.open(*path), *hosted);
        }
        SaveImport(import, entry, *files.account).take(*path, counts);
        counts.places.insert(place_of(*path, name));
        settled.insert(name);
      } catch (const daemon::Refusal& refusal) {
        ++counts.refused;
        import.report.refuse(*path, refusal.what());
      }
    }
  }
  for (const auto& [name, path] : earlier) {
    const sql::Account* const account = import.owners.account_of(name);
    if (account == nullptr || settled.contains(name)) {
      continue;
    }
    if (import.tree.has_lost(path)) {
      SaveImport(import, entry, *account).withdraw(path, "gone from the old server");
    } else if (is_no_longer_matched(import, entry, path)) {
      SaveImport(import, entry, *account).withdraw(path, "no longer a save of " + entry.name);
    }
  }
}

}  // namespace gloam::ops
