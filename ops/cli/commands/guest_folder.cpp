#include <fcntl.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include <algorithm>

#include "daemon/accounts/accounts.hpp"
#include "daemon/base/system/descriptor.hpp"
#include "daemon/base/system/files.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/guests/folders/folder_archive.hpp"
#include "ops/cli/commands/commands.hpp"
#include "ops/cli/commands/guest.hpp"
#include "ops/cli/import/files/announcement.hpp"
#include "ops/cli/storage/storage.hpp"
#include "sql/store/accounts/moderation.hpp"
#include "sql/store/guests/guest_folders.hpp"
#include "sql/store/guests/guest_games.hpp"
#include "sql/store/guests/imported_files.hpp"
#include "sql/store/guests/replaced_saves.hpp"

namespace gloam::ops {
namespace {

/// This is generous, because the limit may have been higher when a folder was stored.
constexpr std::size_t most_stored_bytes = std::size_t{1} << 30;

struct FolderOwner {
  sql::Account account;
  std::string game;
};

/// Throws Refusal.
FolderOwner owner_of_folder(sql::Connection& database, const Settings& settings,
                            const GuestCommandOptions& options) {
  const std::string game = daemon::lower_case(options.game);
  const auto& entries = settings.guest_entries.sound;
  if (const auto entry = std::ranges::find(entries, game, &daemon::GuestEntry::name);
      entry != entries.end()) {
    announce_entry(database, *entry);
  } else if (game != daemon::printable(game) || !sql::find_guest_game(database, game)) {
    throw daemon::Refusal("there is no guest game " + daemon::in_quotes(options.game) +
                          "; see: gloam guest list");
  }
  sql::Account account = daemon::existing_account(database, options.player);
  if (account.is_deleted) {
    throw daemon::Refusal(account.name + " has deleted their account");
  }
  return {std::move(account), game};
}

/// Call it in a transaction. Throws Refusal.
FolderOwner hold_folder(sql::Connection& database, const Settings& settings,
                        const GuestCommandOptions& options) {
  FolderOwner owner = owner_of_folder(database, settings, options);
  if (!sql::hold_guest_folder(database, owner.account.id, owner.game)) {
    throw daemon::Refusal(fmt::format("{} is playing {}; try again when that has ended",
                                      owner.account.name, owner.game));
  }
  return owner;
}

/// Throws Refusal.
std::vector<sql::KeptFolder> kept_folders_of(sql::Connection& database, const FolderOwner& owner) {
  auto folders = sql::kept_guest_folders(database, owner.account.id, owner.game);
  if (folders.empty()) {
    throw daemon::Refusal(fmt::format("{} has no folder of {}", owner.account.name, owner.game));
  }
  return folders;
}

/// Throws Refusal.
sql::KeptFolder numbered_folder(sql::Connection& database, const FolderOwner& owner,
                                std::int64_t number) {
  auto folders = kept_folders_of(database, owner);
  const auto found = std::ranges::find(folders, number, &sql::KeptFolder::number);
  if (found == folders.end()) {
    throw daemon::Refusal(
        fmt::format("{0} has no earlier folder {2} of {1}; see: gloam guest history {1} {0}",
                    owner.account.name, owner.game, number));
  }
  return std::move(*found);
}

// The line names the largest file, which is usually the save.
std::string history_line(const sql::KeptFolder& folder, const daemon::FolderFiles& files) {
  const auto largest =
      std::ranges::max_element(files, {}, [](const auto& file) { return file.second.size(); });
  return fmt::format(
      "{:>8}  {}  {:>5}  {}\n", folder.number == 0 ? "current" : std::to_string(folder.number),
      folder.stored_at, files.size(),
      largest == files.end() || largest->second.empty()
          ? "-"
          : fmt::format("{}, {} bytes", daemon::printable(largest->first), largest->second.size()));
}

nlohmann::ordered_json history_object(const sql::KeptFolder& folder,
                                      const daemon::FolderFiles& files) {
  auto sizes = nlohmann::ordered_json::object();
  for (const auto& [path, contents] : files) {
    sizes[path] = contents.size();
  }
  return {{"number", folder.number}, {"stored_at", folder.stored_at}, {"files", sizes}};
}

// An archive made by `tar -c ada`, without -C, would put the save where the game never finds it.
void refuse_wrapped(const daemon::FolderFiles& files, const daemon::FolderFiles& stored) {
  if (std::ranges::any_of(files, [&](const auto& file) { return stored.contains(file.first); })) {
    return;
  }
  for (const auto& [path, contents] : files) {
    if (const std::string inner = path.substr(path.find('/') + 1); stored.contains(inner)) {
      throw daemon::Refusal(
          fmt::format("the archive has {} where the folder has {}; make it with tar -C",
                      daemon::in_quotes(path), daemon::in_quotes(inner)));
    }
  }
}

int refused_folder(const daemon::Refusal& refusal) {
  fmt::print(stderr, "gloam: {}\n", refusal.what());
  return exit_no;
}

}  // namespace

int guest_save_command(const Settings& settings, const GuestCommandOptions& options) {
  require_existing_storage(settings);
  // The file is opened first, because Storage switches to the service's user, who may not write it.
  const std::string action = "cannot write " + options.file;
  const daemon::Descriptor file(daemon::checked(
      options.file == "-" ? dup(STDOUT_FILENO)
                          : open(options.file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600),
      action));
  if (options.file != "-" && lseek(file.get(), 0, SEEK_END) > 0) {
    throw std::runtime_error(options.file + " exists, so it is left alone");
  }
  const Storage storage(settings, StorageUse::brief);
  sql::Connection database(storage.url());
  std::string archive;
  try {
    const sql::Transaction transaction(database);
    archive =
        numbered_folder(database, hold_folder(database, settings, options), options.number).archive;
  } catch (const daemon::Refusal& refusal) {
    return refused_folder(refusal);
  }
  daemon::write_all(file.get(), daemon::plain_tar(daemon::unpack_files(archive, most_stored_bytes)),
                    action);
  return exit_yes;
}

int guest_load_command(const Settings& settings, const GuestCommandOptions& options) {
  const auto most_bytes = static_cast<std::size_t>(settings.guests_folder_mib) << 20;
  daemon::FolderFiles files;
  try {
    // A tar is larger than the files in it.
    files = daemon::unpack_files(
        daemon::read_file(options.file == "-" ? "/dev/stdin" : options.file, 2 * most_bytes),
        most_bytes);
  } catch (const daemon::Refusal& refusal) {
    throw std::runtime_error(options.file + ": " + refusal.what());
  }
  const std::string archive = daemon::pack_files(files);
  require_existing_storage(settings);
  const Storage storage(settings, StorageUse::brief);
  sql::Connection database(storage.url());
  try {
    sql::Transaction transaction(database);
    const auto [account, game] = hold_folder(database, settings, options);
    if (const auto stored = sql::guest_folder_of(database, account.id, game)) {
      refuse_wrapped(files, daemon::unpack_files(*stored, most_stored_bytes));
    }
    const std::string what =
        fmt::format("{} file{} for {}", files.size(), files.size() == 1 ? "" : "s", game);
    sql::add_audit_record(database, {"(operator)", "guest load", account.name, what});
    sql::replace_save(database, account, {game, "load", archive});
    transaction.commit();
    fmt::print("{} has {}\n", account.name, what);
    return exit_yes;
  } catch (const daemon::Refusal& refusal) {
    return refused_folder(refusal);
  }
}

int guest_history_command(const Settings& settings, const GuestCommandOptions& options) {
  require_existing_storage(settings);
  const Storage storage(settings, StorageUse::brief);
  sql::Connection database(storage.url());
  auto document = nlohmann::ordered_json::array();
  std::string table = "  Number  Stored (UTC)         Files  Largest\n";
  try {
    for (const sql::KeptFolder& folder :
         kept_folders_of(database, owner_of_folder(database, settings, options))) {
      const daemon::FolderFiles files = daemon::unpack_files(folder.archive, most_stored_bytes);
      document.push_back(history_object(folder, files));
      table += history_line(folder, files);
    }
  } catch (const daemon::Refusal& refusal) {
    return refused_folder(refusal);
  }
  fmt::print("{}",
             options.wants_json
                 ? document.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n'
                 : table);
  return exit_yes;
}

int guest_revert_command(const Settings& settings, const GuestCommandOptions& options) {
  require_existing_storage(settings);
  const Storage storage(settings, StorageUse::brief);
  sql::Connection database(storage.url());
  try {
    sql::Transaction transaction(database);
    const FolderOwner owner = hold_folder(database, settings, options);
    const sql::KeptFolder folder = numbered_folder(database, owner, options.number);
    const std::string what = fmt::format("the {} folder of {} UTC", owner.game, folder.stored_at);
    sql::add_audit_record(database, {"(operator)", "guest revert", owner.account.name, what});
    sql::replace_save(database, owner.account,
                      {owner.game, "revert", folder.archive, folder.stored_at});
    transaction.commit();
    fmt::print("{} has {} again\n", owner.account.name, what);
    return exit_yes;
  } catch (const daemon::Refusal& refusal) {
    return refused_folder(refusal);
  }
}

}  // namespace gloam::ops
