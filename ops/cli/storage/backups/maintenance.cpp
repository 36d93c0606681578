#include "ops/cli/storage/backups/maintenance.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <set>

#include "daemon/base/system/files.hpp"
#include "daemon/base/system/logging.hpp"
#include "daemon/base/system/rest.hpp"
#include "daemon/base/system/text.hpp"
#include "ops/cli/storage/backups/backup.hpp"
#include "ops/cli/storage/backups/backup_draft.hpp"
#include "ops/cli/storage/service_user.hpp"
#include "sql/store/backups/backups.hpp"
#include "sql/store/games/retention.hpp"

namespace gloam::ops {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view scheduled_suffix = ".backup";

/// The files in the backup folder that one server's schedule made. No others are touched.
class BackupSeries {
 public:
  BackupSeries(fs::path folder, const std::string& lineage)
      : folder_(std::move(folder)), prefix_("gloam-" + lineage + '-') {}

  fs::path next_place() const {
    return folder_ / fmt::format("{}{:%Y%m%dT%H%M%SZ}{}", prefix_, fmt::gmtime(std::time(nullptr)),
                                 scheduled_suffix);
  }

  /// Removes the drafts left by a server that was killed during a backup.
  void remove_drafts() const {
    for (const fs::path& path : fs::directory_iterator(folder_)) {
      if (name_after_time(path).starts_with(std::string(scheduled_suffix).append(draft_mark))) {
        fs::remove(path);
      }
    }
  }

  /// `newest` stays even if the clock has been put back.
  void remove_oldest(const fs::path& newest, std::int64_t keep) const {
    std::set<fs::path> others;
    for (const fs::path& path : fs::directory_iterator(folder_)) {
      if (name_after_time(path) == scheduled_suffix && path != newest) {
        others.insert(path);
      }
    }
    for (; std::ssize(others) >= keep; others.erase(others.begin())) {
      fs::remove(*others.begin());
    }
  }

 private:
  /// Returns what follows the time in the file's name, or empty if it is not of this series.
  std::string name_after_time(const fs::path& path) const {
    const std::string name = path.filename();
    const std::size_t length = prefix_.size() + std::string_view("20261225T180000Z").size();
    return name.starts_with(prefix_) && name.size() > length ? name.substr(length) : "";
  }

  fs::path folder_;
  std::string prefix_;
};

// The database is usually on the same disk, and every game pauses when that is full.
void require_room(const fs::path& folder) {
  constexpr std::uintmax_t spared_mib = 512;
  if (fs::space(folder).available < spared_mib << 20) {
    throw std::runtime_error(
        fmt::format("it would leave less than {} MiB free in {}", spared_mib, folder.string()));
  }
}

class Maintenance {
 public:
  Maintenance(std::stop_token stop, const Settings& settings, const std::string& url)
      : stop_(std::move(stop)), settings_(settings), url_(url), database_(url) {}

  void make_round() {
    attempt("backup", settings_.backup_every_hours, [this] { back_up_if_due(); });
    attempt("retention of practice games", settings_.retention_practice_days, [this] {
      report_removal("old practice games", sql::remove_old_practice_games(
                                               database_, settings_.retention_practice_days, 100));
    });
    attempt("retention of engines", settings_.retention_engine_days, [this] {
      report_removal("unused engines",
                     sql::remove_unused_engines(database_, settings_.retention_engine_days, 4));
    });
  }

 private:
  static void report_removal(std::string_view what, std::int64_t count) {
    if (count > 0) {
      daemon::log_info(fmt::format("removed {}: {}", what, count));
    }
  }

  // One job's trouble must neither stop the others nor fill the log.
  void attempt(const std::string& job, std::int64_t setting, const std::function<void()>& work) {
    try {
      if (setting > 0 && !stop_.stop_requested()) {
        work();
      }
      troubles_.erase(job);
    } catch (const std::exception& error) {
      if (std::exchange(troubles_[job], error.what()) != error.what() && !stop_.stop_requested()) {
        daemon::log_warning(fmt::format("the scheduled {} failed: {}", job, error.what()));
      }
    }
  }

  void back_up_if_due() {
    // The database says when to try again, but a full disk may have kept a failure from being
    // recorded.
    if (std::chrono::steady_clock::now() < next_try_ ||
        !sql::is_backup_due(database_, settings_.backup_every_hours)) {
      return;
    }
    sql::Connection turn(url_);
    if (!sql::try_to_take_backup_turn(turn) ||
        !sql::is_backup_due(turn, settings_.backup_every_hours)) {
      return;
    }
    const BackupSeries series(backup_folder(settings_), sql::lineage_of(turn));
    const fs::path place = series.next_place();
    const auto usual_try =
        std::exchange(next_try_, std::chrono::steady_clock::now() + std::chrono::minutes(10));
    sql::BackupAttempt outcome{.is_scheduled = true};
    try {
      outcome.bytes = back_up(series, place);
    } catch (const std::exception& error) {
      if (stop_.stop_requested()) {
        return;
      }
      outcome.failure = daemon::printable(error.what());
      daemon::log_warning(fmt::format("the scheduled backup failed: {}", error.what()));
    }
    sql::record_backup(turn, outcome);
    next_try_ = usual_try;
    if (outcome.failure.empty()) {
      series.remove_oldest(place, settings_.backup_keep);
      daemon::log_info(fmt::format("backed up to {}: {} bytes", place.string(), outcome.bytes));
    }
  }

  std::int64_t back_up(const BackupSeries& series, const fs::path& place) {
    daemon::make_folder(place.parent_path());
    series.remove_drafts();
    BackupDraft draft(place);
    sql::Connection source(url_);
    const std::int64_t size = write_backup(source, [&](std::string_view bytes) {
      if (stop_.stop_requested()) {
        throw std::runtime_error("the server is stopping");
      }
      require_room(place.parent_path());
      daemon::write_all(draft.descriptor(), bytes, "cannot write " + place.string());
    });
    draft.publish();
    return size;
  }

  std::stop_token stop_;
  const Settings& settings_;
  std::string url_;
  sql::Connection database_;
  std::chrono::steady_clock::time_point next_try_;
  std::map<std::string, std::string> troubles_;
};

}  // namespace

void run_maintenance(const std::stop_token& stop, const Settings& settings,
                     const std::string& database_url) {
  if (settings.backup_every_hours == 0 && settings.retention_practice_days == 0 &&
      settings.retention_engine_days == 0) {
    return;
  }
  Maintenance maintenance(stop, settings, database_url);
  while (!stop.stop_requested()) {
    maintenance.make_round();
    daemon::rest(stop, std::chrono::seconds(2));
  }
}

}  // namespace gloam::ops
