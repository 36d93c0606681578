#include "ops/cli/import/files/log_import.hpp"

#include <fmt/core.h>

#include <cstring>
#include <unordered_set>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/guests/results/result_line.hpp"
#include "game/protocol/wire/crypto.hpp"
#include "ops/cli/import/files/old_dumps.hpp"
#include "ops/cli/import/old_server/log_lines.hpp"
#include "sql/store/guests/guest_logs.hpp"
#include "sql/store/guests/imported_results.hpp"

namespace gloam::ops {
namespace {

/// Imports the result logs of one guest game.
class LogImport {
 public:
  LogImport(const FileImport& import, const daemon::GuestEntry& entry)
      : import_(import),
        entry_(entry),
        counts_(import.report.counts(entry.name, "results")),
        length_(sql::guest_log_length(import.database, entry.name)) {}

  void take_log(const std::string& path) {
    path_ = path;
    first_moved_line_ = 0;
    ownerless_count_ = 0;
    dumpless_count_ = 0;
    try {
      LogLines lines(import_.tree.open(path), daemon::ResultLine::most_bytes);
      for (OldLine line; !(line = lines.next()).bytes.empty();) {
        offer(std::move(line));
      }
      counts_.places.insert(path);
    } catch (const daemon::Refusal& refusal) {
      ++counts_.refused;
      import_.report.refuse(path, refusal.what());
    }
    take_batch();
    if (ownerless_count_ != 0) {
      import_.report.remark(
          path,
          fmt::format("lines of players whose accounts did not come: {}, kept with no account "
                      "and no dump",
                      ownerless_count_));
    }
    if (dumpless_count_ != 0) {
      import_.report.remark(
          path,
          fmt::format(
              "results for which guests.games.{}.import.dumps gave no dump: {}, such as line {}",
              entry_.name, dumpless_count_, last_dumpless_line_));
    }
    if (first_moved_line_ != 0) {
      import_.report.remark(
          path,
          fmt::format("from line {} on its byte offsets differ here, so scoreboards must read "
                      "{}'s log from its start",
                      first_moved_line_, entry_.name));
    }
  }

 private:
  // Batches are small, because a game that ends on this server waits while one is stored.
  static constexpr std::size_t most_batch_lines = 200;
  static constexpr std::size_t most_batch_dump_bytes = std::size_t{2} << 20;

  void offer(OldLine line) {
    if (daemon::trimmed(line.bytes).empty()) {
      return;
    }
    try {
      if (!line.is_ended) {
        throw daemon::Refusal("it has no line feed, so the game may still be writing it");
      }
      daemon::ResultLine parsed(entry_.results_format, daemon::without_byte_order_mark(line.bytes));
      std::uint64_t mark = 0;
      std::memcpy(&mark, protocol::digest(line.bytes).data(), sizeof mark);
      if (!seen_.insert(mark).second) {
        throw daemon::Refusal("it repeats an earlier line");
      }
      batch_.emplace_back(std::move(line), std::move(parsed));
    } catch (const daemon::Refusal& refusal) {
      ++counts_.refused;
      import_.report.refuse_among("lines of " + path_,
                                  fmt::format("{}, line {}", path_, line.number), refusal.what());
    }
    if (batch_.size() == most_batch_lines) {
      take_batch();
    }
  }

  void take_batch() {
    std::vector<std::string> texts;
    texts.reserve(batch_.size());
    for (const auto& [line, parsed] : batch_) {
      texts.push_back(line.bytes);
    }
    const auto logged = sql::logged_lines(import_.database, entry_.name, texts);
    for (const auto& [line, parsed] : batch_) {
      const auto earlier = logged.find(line.bytes);
      const bool is_new = earlier == logged.end();
      if (first_moved_line_ == 0 &&
          (is_new ? length_ : earlier->second.first_byte) != line.first_byte) {
        first_moved_line_ = line.number;
      }
      if (is_new) {
        append(completed(line, parsed, {}));
      } else {
        bring_up_to_date(earlier->second, completed(line, parsed, earlier->second));
      }
    }
    batch_.clear();
    store();
  }

  /// Returns the line with its account and its dump, where `earlier` lacks them.
  sql::ReportedLine completed(const OldLine& line, const daemon::ResultLine& parsed,
                              const sql::LoggedLine& earlier) {
    sql::ReportedLine reported{line.bytes, parsed.result()};
    const sql::Account* const account = import_.owners.account_of(parsed.result().player);
    if (account == nullptr) {
      ownerless_count_ += earlier.has_account ? 0 : 1;
      return reported;
    }
    if (!earlier.has_account) {
      reported.account_id = account->id;
    }
    if (earlier.has_dump) {
      ++import_.report.counts(entry_.name, "dumps").unchanged;
    } else {
      reported.dump = old_dump_of(import_, entry_, parsed);
      if (!reported.dump) {
        ++dumpless_count_;
        last_dumpless_line_ = line.number;
      }
    }
    return reported;
  }

  void append(sql::ReportedLine line) {
    ++counts_.added;
    length_ += std::ssize(line.line);
    dump_bytes_ += line.dump ? line.dump->size() : 0;
    unstored_.push_back(std::move(line));
    if (dump_bytes_ > most_batch_dump_bytes) {
      store();
    }
  }

  void bring_up_to_date(const sql::LoggedLine& earlier, const sql::ReportedLine& line) {
    const bool has_news = line.account_id || line.dump;
    if (has_news && !import_.is_dry_run) {
      sql::complete_guest_result(import_.database, earlier.id, line);
    }
    ++(has_news ? counts_.updated : counts_.unchanged);
  }

  void store() {
    if (!import_.is_dry_run && !unstored_.empty()) {
      sql::Transaction transaction(import_.database);
      sql::add_guest_results(import_.database, entry_.name, unstored_);
      transaction.commit();
      // Games that end on this server meanwhile also lengthen the log.
      length_ = sql::guest_log_length(import_.database, entry_.name);
    }
    unstored_.clear();
    dump_bytes_ = 0;
  }

  const FileImport& import_;
  const daemon::GuestEntry& entry_;
  FileCounts& counts_;
  /// The length of this server's log, including the lines not yet stored.
  std::int64_t length_;
  std::string path_;
  std::int64_t first_moved_line_ = 0;
  std::int64_t ownerless_count_ = 0;
  std::int64_t dumpless_count_ = 0;
  std::int64_t last_dumpless_line_ = 0;
  std::unordered_set<std::uint64_t> seen_;
  std::vector<std::pair<OldLine, daemon::ResultLine>> batch_;
  std::vector<sql::ReportedLine> unstored_;
  std::size_t dump_bytes_ = 0;
};

}  // namespace

void import_logs(const FileImport& import, const GameClaims& game) {
  if (game.logs.empty()) {
    return;
  }
  LogImport logs(import, *game.entry);
  for (const std::string* const path : game.logs) {
    logs.take_log(*path);
  }
}

}  // namespace gloam::ops
