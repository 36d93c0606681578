#include "ops/commands/backup.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "daemon/system/text.hpp"
#include "daemon/tournaments/rules/times.hpp"
#include "ops/commands/commands.hpp"
#include "ops/storage/backups/backup.hpp"
#include "ops/storage/backups/backup_draft.hpp"
#include "ops/storage/storage.hpp"
#include "sql/store/backups.hpp"

namespace gloam::ops {
namespace {

// The backup's own outcome is what the operator must hear of, even if the disk is too full for
// this.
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

void print_restored(const BackupLabel& label, const Restored& restored) {
  const sql::Rewinding& rewinding = restored.rewinding;
  fmt::print(
      "Restored the backup of {}.\n  Ledger receipt:             {}\n"
      "  Unfinished games, marked:   {}\n",
      daemon::toml_moment(label.made_at), rewinding.receipt, rewinding.unfinished_games);
  for (const std::string& name : rewinding.secret_tournaments) {
    fmt::print(
        "The tournament {0} is open. If its seed has been revealed since, run this before serving: "
        "gloam tournament close {0}\n",
        daemon::printable(name));
  }
  for (const std::string& name : restored.foreign_tables) {
    fmt::print(stderr, "gloam: the table {} is not Gloam's, and was not restored\n",
               daemon::in_quotes(name));
  }
}

}  // namespace

int backup_command(const Settings& settings, const BackupOptions& options) {
  require_existing_storage(settings);
  std::optional<KeptDraft> draft;
  if (options.file != "-") {
    draft.emplace(options.file);
  } else if (isatty(STDOUT_FILENO) != 0) {
    throw std::runtime_error("a backup is not for a terminal: send it to a file or a pipe");
  }
  const std::string name = draft ? options.file : "standard output";
  const Storage storage(with_cluster_own_programs(settings), Stay::brief, Schema::as_found);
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
  const Storage storage(settings, Stay::brief, Schema::as_found);
  sql::Connection database(storage.url());
  print_restored(label, restore_backup(database, reader, label, options.replaces));
  return exit_yes;
}

}  // namespace gloam::ops
