#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "daemon/accounts/accounts.hpp"
#include "daemon/guests/folders/folder_archive.hpp"
#include "daemon/system/descriptor.hpp"
#include "daemon/system/files.hpp"
#include "daemon/system/refusal.hpp"
#include "daemon/system/text.hpp"
#include "ops/commands/commands.hpp"
#include "ops/commands/guest.hpp"
#include "ops/moving/files/announcement.hpp"
#include "ops/storage/storage.hpp"
#include "sql/store/guests/guest_folders.hpp"
#include "sql/store/guests/guest_games.hpp"
#include "sql/store/guests/imported_files.hpp"
#include "sql/store/moderation.hpp"

namespace gloam::ops {
namespace {

/// The limit may have been higher when a folder was stored.
constexpr std::size_t most_stored_bytes = std::size_t{1} << 30;

struct HeldFolder {
  sql::Account account;
  std::string game;
};

/// In a transaction. Throws Refusal.
HeldFolder hold_folder(sql::Connection& database, const Settings& settings,
                       const GuestOrder& order) {
  const std::string game = daemon::lower_case(order.game);
  const auto& entries = settings.guest_entries.sound;
  if (const auto entry = std::ranges::find(entries, game, &daemon::GuestEntry::name);
      entry != entries.end()) {
    announce_entry(database, *entry);
  } else if (game != daemon::printable(game) || !sql::find_guest_game(database, game)) {
    throw daemon::Refusal("there is no guest game " + daemon::in_quotes(order.game) +
                          "; see: gloam guest list");
  }
  sql::Account account = daemon::existing_account(database, order.player);
  if (account.is_deleted) {
    throw daemon::Refusal(account.name + " has deleted their account");
  }
  if (!sql::hold_guest_folder(database, account.id, game)) {
    throw daemon::Refusal(
        fmt::format("{} is playing {}; try again when that has ended", account.name, game));
  }
  return {std::move(account), game};
}

// `tar -c ada`, without -C, would replace a save by one that the game never finds.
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

int guest_save_command(const Settings& settings, const GuestOrder& order) {
  require_existing_storage(settings);
  // Now, because the service's user, whom the storage becomes, may not write there.
  const std::string action = "cannot write " + order.file;
  const daemon::Descriptor file(daemon::checked(
      order.file == "-" ? dup(STDOUT_FILENO)
                        : open(order.file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600),
      action));
  if (order.file != "-" && lseek(file.get(), 0, SEEK_END) > 0) {
    throw std::runtime_error(order.file + " exists, so it is left alone");
  }
  const Storage storage(settings, Stay::brief);
  sql::Connection database(storage.url());
  std::optional<std::string> archive;
  try {
    const sql::Transaction transaction(database);
    const auto [account, game] = hold_folder(database, settings, order);
    archive = sql::guest_folder_of(database, account.id, game);
    if (!archive) {
      throw daemon::Refusal(fmt::format("{} has no folder of {}", account.name, game));
    }
  } catch (const daemon::Refusal& refusal) {
    return refused_folder(refusal);
  }
  daemon::write_all(file.get(),
                    daemon::plain_tar(daemon::unpack_files(*archive, most_stored_bytes)), action);
  return exit_yes;
}

int guest_load_command(const Settings& settings, const GuestOrder& order) {
  const auto most_bytes = static_cast<std::size_t>(settings.guests_folder_mib) << 20;
  daemon::FolderFiles files;
  try {
    // A tar is larger than the files in it.
    files = daemon::unpack_files(
        daemon::read_file(order.file == "-" ? "/dev/stdin" : order.file, 2 * most_bytes),
        most_bytes);
  } catch (const daemon::Refusal& refusal) {
    throw std::runtime_error(order.file + ": " + refusal.what());
  }
  const std::string archive = daemon::pack_files(files);
  require_existing_storage(settings);
  const Storage storage(settings, Stay::brief);
  sql::Connection database(storage.url());
  try {
    sql::Transaction transaction(database);
    const auto [account, game] = hold_folder(database, settings, order);
    if (const auto stored = sql::guest_folder_of(database, account.id, game)) {
      refuse_wrapped(files, daemon::unpack_files(*stored, most_stored_bytes));
    }
    const std::string what =
        fmt::format("{} file{} for {}", files.size(), files.size() == 1 ? "" : "s", game);
    sql::save_guest_folder(database, account.id, game, archive);
    sql::add_audit_record(database, {"(operator)", "guest load", account.name, what});
    transaction.commit();
    fmt::print("{} has {}\n", account.name, what);
    return exit_yes;
  } catch (const daemon::Refusal& refusal) {
    return refused_folder(refusal);
  }
}

}  // namespace gloam::ops
