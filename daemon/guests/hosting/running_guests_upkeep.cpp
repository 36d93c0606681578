// The periodic work of RunningGuests: storing screens and recordings, and checking the sittings.

#include <set>

#include "daemon/guests/hosting/running_guests.hpp"

namespace gloam::daemon {
namespace {

struct SittingReport {
  std::string key;
  std::int64_t id = 0;
  std::int64_t account_id = 0;
  std::optional<sql::ShownScreen> screen;
  std::vector<sql::RecordingChunk> chunks;
};

using SittingReports = std::shared_ptr<const std::vector<SittingReport>>;

void store_reports(sql::Connection& database, const std::vector<SittingReport>& reports,
                   std::int64_t quota) {
  constexpr int chunks_between_trims = 8;
  std::vector<sql::ShownScreen> screens;
  for (const SittingReport& report : reports) {
    if (report.screen) {
      screens.push_back(*report.screen);
    }
  }
  if (!screens.empty()) {
    sql::save_shown_screens(database, screens);
  }
  for (const SittingReport& report : reports) {
    for (const sql::RecordingChunk& chunk : report.chunks) {
      sql::save_chunk(database, report.id, compressed(chunk));
      if (chunk.number % chunks_between_trims == chunks_between_trims - 1) {
        sql::enforce_recording_quota(database, report.account_id, quota);
      }
    }
  }
}

}  // namespace

// A screen is stored every tenth round, or every round if it is watched at another node. The open
// chunk is stored every fiftieth. Sittings are staggered by id to spread the work.
void RunningGuests::report() {
  if (sittings_.empty()) {
    return;
  }
  ++report_count_;
  std::vector<SittingReport> due;
  for (const auto& [key, running] : sittings_) {
    const std::int64_t turn = report_count_ + running.sitting->id();
    SittingReport report{key, running.sitting->id(), running.account_id,
                         running.sitting->unpublished_screen(turn % 10 == 0),
                         running.sitting->unstored_chunks(turn % 50 == 0)};
    if (report.screen || !report.chunks.empty()) {
      due.push_back(std::move(report));
    }
  }
  const SittingReports reports = std::make_shared<std::vector<SittingReport>>(std::move(due));
  report_poll_.ask(
      [reports, quota = recording_quota()](sql::Connection& database) {
        store_reports(database, *reports, quota);
        return true;
      },
      [this, reports](bool) {
        for (const SittingReport& report : *reports) {
          const auto found = sittings_.find(report.key);
          if (found == sittings_.end() || found->second.sitting->id() != report.id) {
            continue;
          }
          if (report.screen) {
            found->second.sitting->on_screen_shown(*report.screen);
          }
          for (const sql::RecordingChunk& chunk : report.chunks) {
            found->second.sitting->on_chunk_stored(chunk);
          }
        }
      });
}

void RunningGuests::inspect() {
  std::map<std::int64_t, std::string> keys;
  std::set<const GuestEntry*> entries;
  for (const auto& [key, running] : sittings_) {
    if (running.sitting->has_lost_mirror()) {
      running.sitting->hang_up("the server can no longer copy its files to the disk");
    }
    if (running.sitting->is_running()) {
      keys[running.sitting->id()] = key;
      entries.insert(running.entry);
    }
  }
  using Causes = std::map<std::int64_t, std::string>;
  inspection_poll_.ask(
      [&save_folders = catalogue_.save_folders(), keys, entries,
       node_id = node_id_](sql::Connection& database) {
        Causes causes;
        std::vector<std::int64_t> ids;
        const bool is_disk_nearly_full = save_folders.is_disk_nearly_full();
        for (const auto& [id, key] : keys) {
          ids.push_back(id);
          if (save_folders.is_overfull(key)) {
            causes[id] = "its files grew too large";
          } else if (is_disk_nearly_full) {
            causes[id] = "the server's disk is nearly full";
          }
        }
        // These hang-ups must not wait for a database that may be unreachable.
        if (!causes.empty()) {
          return causes;
        }
        for (const GuestEntry* const entry : entries) {
          save_folders.restore_overfull_files(database, *entry);
        }
        save_folders.sweep(database);
        save_folders.end_forgotten_sittings(database, node_id);
        for (const std::int64_t id : ids.empty() ? ids : sql::ended_sittings(database, ids)) {
          causes[id] = "another login has taken it up";
        }
        return causes;
      },
      [this](const Causes& causes) {
        for (const auto& [id, cause] : causes) {
          hang_up(id, cause);
        }
      });
}

}  // namespace gloam::daemon
