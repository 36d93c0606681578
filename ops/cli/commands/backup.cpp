#include "ops/cli/commands/backup.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/rules/times.hpp"
#include "daemon/tournaments/running/rulings.hpp"
#include "ops/cli/commands/commands.hpp"
#include "ops/cli/storage/backups/backup.hpp"
#include "ops/cli/storage/backups/backup_draft.hpp"
#include "ops/cli/storage/backups/move_code.hpp"
#include "ops/cli/storage/backups/newer_backup.hpp"
#include "ops/cli/storage/service_user.hpp"
#include "ops/cli/storage/storage.hpp"
#include "sql/store/backups/backups.hpp"
#include "sql/store/database/moves.hpp"
#include "sql/store/ledger/server_keys.hpp"

namespace gloam::ops {
namespace {

// A failure to record must not hide the backup's own outcome, as it would on a full disk.
void try_to_record_backup(const std::string& url, const sql::BackupAttempt& attempt) {
  try {
    sql::Connection database(url);
    sql::record_backup(database, attempt);
  } catch (const sql::DatabaseError& error) {
    if (attempt.failure.empty()) {
      fmt::print(stderr, "gloam: the backup is made, but is not on record: {}\n", error.what());
    }
  }
}

void print_restored(const BackupLabel& label, const Restored& restored,
                    const std::string& signing_key) {
  const sql::RestoreOutcome& rewinding = restored.rewinding;
  fmt::print(
      "Restored the backup of {}.{}\n  Ledger receipt:    {}\n  Signing key:       {}\n"
      "  Unfinished games:  {} intact, {} marked and unranked\n",
      daemon::toml_moment(label.made_at), rewinding.is_move ? " The move has lost nothing." : "",
      rewinding.receipt, signing_key, rewinding.intact_games, rewinding.rewound_games);
  if (rewinding.accounts_as_of) {
    fmt::print(
        "Changes to accounts, bans and host keys after {} are lost, so repeat those that you know "
        "of. Recovery codes from before then are void, and the signing key is a new one: publish "
        "it.\n",
        daemon::toml_moment(*rewinding.accounts_as_of));
  } else if (!rewinding.is_move) {
    fmt::print("Accounts, bans and keys are as they were before the restore.\n");
  }
  if (rewinding.rewound_saves > 0) {
    fmt::print("Saves of guest games that may have gone back, each now in the ledger: {}.\n",
               rewinding.rewound_saves);
  }
  for (const std::string& name : rewinding.closed_tournaments) {
    fmt::print("Play in {} is over, because its shared seed may be known.\n",
               daemon::printable(name));
  }
  for (const std::string& name : restored.foreign_tables) {
    fmt::print(stderr, "gloam: the table {} is not Gloam's, and was not restored\n",
               daemon::in_quotes(name));
  }
}

/// Returns a line of text about each disqualification.
std::string repeat_rulings(sql::Connection& database, const sql::RestoreOutcome& rewinding) {
  std::string lines;
  for (const protocol::LedgerEntry& ruling : rewinding.lost_rulings) {
    const protocol::Fields& fields = ruling.fields;
    const bool is_reversal = ruling.kind == "requalify" || ruling.kind == "unstrike";
    lines += is_reversal ? "The reversal of the " : "The ";
    lines +=
        daemon::printable(fields.has("clan")   ? "renaming of the clan " + fields.text("name")
                          : fields.has("game") ? "strike on game " + fields.text("game")
                                               : "disqualification of " + fields.text("player") +
                                                     " from " + fields.text("tournament"));
    try {
      daemon::record_ruling(database, ruling.kind, fields);
      lines += " stands.\n";
    } catch (const daemon::Refusal& refusal) {
      lines += fmt::format(" is lost, because in the backup {}.\n", refusal.what());
    }
  }
  return lines;
}

}  // namespace

int backup_command(const Settings& settings, const BackupOptions& options) {
  const std::string move_code = options.move_to ? checked_move_code(*options.move_to) : "";
  require_existing_storage(settings);
  std::optional<PrivilegedDraft> draft;
  if (options.file != "-") {
    draft.emplace(options.file);
  } else if (isatty(STDOUT_FILENO) != 0) {
    throw std::runtime_error("a backup is not for a terminal: send it to a file or a pipe");
  }
  const std::string name = draft ? options.file : "standard output";
  const Storage storage(with_cluster_own_programs(settings), StorageUse::brief, Schema::as_found);
  if (options.move_to) {
    sql::Connection database(storage.url());
    sql::close_for_move(database, move_code);
  }
  sql::BackupAttempt attempt;
  try {
    sql::Connection database(storage.url());
    const std::int64_t size = write_backup(database, [&](std::string_view bytes) {
      daemon::write_all(draft ? draft->descriptor() : STDOUT_FILENO, bytes, "cannot write " + name);
    });
    if (draft) {
      draft->publish();
    }
    attempt.bytes = size;
  } catch (const std::exception& error) {
    attempt.failure = daemon::printable(error.what());
    try_to_record_backup(storage.url(), attempt);
    throw;
  }
  try_to_record_backup(storage.url(), attempt);
  if (draft) {
    fmt::print("Backed up to {}: {} bytes. It holds the server's keys, so keep it secret.\n",
               daemon::one_line(name), attempt.bytes);
  }
  return exit_yes;
}

int move_code_command(const Settings& settings) {
  fmt::print("{}\n", issue_move_code(settings.data_folder));
  return exit_yes;
}

int restore_command(const Settings& settings, const BackupOptions& options) {
  const std::string name = options.file == "-" ? "standard input" : options.file;
  const daemon::Descriptor file(
      daemon::checked(options.file == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                          : open(options.file.c_str(), O_RDONLY | O_CLOEXEC),
                      "cannot read " + name));
  // A pipe can be read only once, and is checked as it is restored.
  if (lseek(file.get(), 0, SEEK_CUR) == 0) {
    check_backup_file(file.get(), name);
    lseek(file.get(), 0, SEEK_SET);
  }
  BackupReader reader(file.get(), name);
  const BackupLabel label = read_backup_label(reader);
  const ExpectedMove expected(settings.data_folder);
  const std::optional<NewerBackup> newer =
      options.takes_accounts_from_backup
          ? std::nullopt
          : find_newer_backup(label, options.file, backup_folder(settings));
  const Storage storage(settings, StorageUse::brief, Schema::as_found);
  sql::Connection database(storage.url());
  sql::Transaction transaction(database);
  // The newer backup is restored first, so that it is the state that the older one replaces.
  if (newer) {
    fmt::print("Reading the newer backup {} for its accounts, bans and keys.\n",
               daemon::one_line(newer->name));
    BackupReader newer_reader(newer->file.get(), newer->name);
    restore_backup(database, newer_reader, read_backup_label(newer_reader),
                   {.replaces = options.replaces, .ignores_move = true});
  }
  const Restored restored =
      restore_backup(database, reader, label,
                     {.replaces = options.replaces || newer,
                      .keeps_newer_accounts = !options.takes_accounts_from_backup,
                      .expected_move = options.is_not_a_move ? "" : expected.code(),
                      .ignores_move = options.is_not_a_move});
  const std::string signing_key = protocol::fingerprint(sql::signing_key(database).public_key());
  const std::string rulings = repeat_rulings(database, restored.rewinding);
  if (restored.rewinding.is_move) {
    expected.use_up();
  }
  transaction.commit();
  print_restored(label, restored, signing_key);
  fmt::print("{}", rulings);
  return exit_yes;
}

}  // namespace gloam::ops
