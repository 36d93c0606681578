// What a hall does again and again while guest games run.

#include <set>

#include "daemon/guests/hosting/guest_hall.hpp"

namespace gloam::daemon {
namespace {

struct SittingReport {
  std::string key;
  std::int64_t id = 0;
  std::int64_t account_id = 0;
  std::optional<sql::ShownScreen> screen;
  std::vector<sql::Reel> reels;
};

using SittingReports = std::shared_ptr<const std::vector<SittingReport>>;

void store_reports(sql::Connection& database, const std::vector<SittingReport>& reports,
                   std::int64_t quota) {
  constexpr int reels_between_trims = 8;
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
    for (const sql::Reel& reel : report.reels) {
      sql::save_reel(database, report.id, sealed(reel));
      if (reel.number % reels_between_trims == reels_between_trims - 1) {
        sql::keep_recording_quota(database, report.account_id, quota);
      }
    }
  }
}

}  // namespace

// A screen goes out every tenth round unless somebody elsewhere is watching, and the open reel
// every fiftieth. Sittings take turns by their ids, so that the work is even.
void GuestHall::report() {
  if (sittings_.empty()) {
    return;
  }
  ++report_count_;
  std::vector<SittingReport> due;
  for (const auto& [key, seated] : sittings_) {
    const std::int64_t turn = report_count_ + seated.sitting->id();
    SittingReport report{key, seated.sitting->id(), seated.account_id,
                         seated.sitting->unshown_screen(turn % 10 == 0),
                         seated.sitting->unstored_reels(turn % 50 == 0)};
    if (report.screen || !report.reels.empty()) {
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
          for (const sql::Reel& reel : report.reels) {
            found->second.sitting->on_reel_stored(reel);
          }
        }
      });
}

void GuestHall::inspect() {
  std::map<std::int64_t, std::string> keys;
  std::set<const GuestEntry*> entries;
  for (const auto& [key, seated] : sittings_) {
    if (seated.sitting->has_lost_mirror()) {
      seated.sitting->hang_up("the server can no longer copy its files to the disk");
    }
    if (seated.sitting->is_running()) {
      keys[seated.sitting->id()] = key;
      entries.insert(seated.entry);
    }
  }
  using Causes = std::map<std::int64_t, std::string>;
  inspection_poll_.ask(
      [&cloakroom = repertoire_.cloakroom(), keys, entries,
       node_id = node_id_](sql::Connection& database) {
        Causes causes;
        std::vector<std::int64_t> ids;
        const bool is_disk_nearly_full = cloakroom.is_disk_nearly_full();
        for (const auto& [id, key] : keys) {
          ids.push_back(id);
          if (cloakroom.is_overfull(key)) {
            causes[id] = "its files grew too large";
          } else if (is_disk_nearly_full) {
            causes[id] = "the server's disk is nearly full";
          }
        }
        // These must not wait for a database that is away.
        if (!causes.empty()) {
          return causes;
        }
        for (const GuestEntry* const entry : entries) {
          cloakroom.put_back_overfull_files(database, *entry);
        }
        cloakroom.sweep(database);
        cloakroom.end_forgotten_sittings(database, node_id);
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
