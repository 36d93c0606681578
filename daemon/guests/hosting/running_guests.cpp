#include "daemon/guests/hosting/running_guests.hpp"

#include <fmt/core.h>

#include <csignal>

#include "daemon/accounts/accounts.hpp"
#include "daemon/base/system/log_events.hpp"
#include "daemon/base/system/text.hpp"

namespace gloam::daemon {
namespace {

GuestSitting::Ending ending_of(const GuestEntry& entry, const std::string& hang_up_cause,
                               const ChildProcess::End& end, const StoreOutcome& stored) {
  GuestSitting::Ending ending;
  if (!hang_up_cause.empty()) {
    ending.words = fmt::format("{} was hung up on, because {}.", entry.title, hang_up_cause);
    if (end.status == 128 + save_signal_of(entry) || end.status == 128 + SIGKILL) {
      ending = {ending.words + " It did not end by itself, so it may not have saved.", true};
    }
  } else if (!end.complaint.empty()) {
    ending = {entry.title + " could not run. The server's log says why.", true};
  } else if (end.status != 0) {
    ending = {fmt::format("{} ended with status {}.", entry.title, end.status), true};
  } else {
    ending.words = entry.title + " has ended.";
  }
  if (!stored.results.empty()) {
    const sql::GuestResult& result = stored.results.back();
    ending.words += fmt::format(" It reports {} point{}: {}.", result.score,
                                result.score == 1 ? "" : "s", result.fate);
  }
  if (!stored.trouble.empty()) {
    ending = {
        fmt::format("{} Nothing of this sitting is saved, since {}.", ending.words, stored.trouble),
        true};
  } else if (!stored.mirror_failure.empty() && end.complaint.empty()) {
    ending = {ending.words + " Its last changes to its files may be lost.", true};
  }
  return ending;
}

}  // namespace

RunningGuests::RunningGuests(const Workers& workers, const GuestCatalogue& catalogue,
                             LiveFeeds& feeds, std::int64_t node_id, const Limiter& limiter)
    : loop_(workers.loop()),
      catalogue_(catalogue),
      feeds_(feeds),
      node_id_(node_id),
      limiter_(limiter),
      workers_(workers),
      report_poll_(workers, Lane::guest_polls, std::chrono::milliseconds(100),
                   [this] { report(); }),
      inspection_poll_(workers, Lane::guest_polls, std::chrono::seconds(3), [this] { inspect(); }) {
  if (!catalogue.entries().empty()) {
    inspection_poll_.wake();
  }
}

bool RunningGuests::is_running(const sql::Account& player, const GuestEntry& entry) const {
  const auto found = sittings_.find(GuestPaths::key(entry.name, player.id));
  return found != sittings_.end() && found->second.sitting->is_running();
}

void RunningGuests::open(const Workers& workers, const sql::Account& player,
                         const GuestEntry& entry, protocol::Size size, Opened opened,
                         const OnFailure& failed) {
  const std::string key = GuestPaths::key(entry.name, player.id);
  if (const auto found = sittings_.find(key); found != sittings_.end()) {
    opened(found->second.sitting->is_running() ? found->second.sitting : nullptr);
    return;
  }
  if (is_closed_ || count() >= catalogue_.settings().guests_running) {
    failed({is_closed_ ? "the server is stopping"
                       : "this server runs as many guest games as it can; try again later",
            true});
    return;
  }
  ++opening_count_;
  workers.run(
      Lane::opening,
      [this, player, &entry, size, key](sql::Connection& database) {
        in_good_standing(database, player);
        if (sql::sittings_in_last_hour(database, player.id) >=
            limiter_.limits().game_starts_per_hour) {
          throw Refusal(fmt::format(
              "you have started {} guest games in an hour, which is the limit; try again later",
              limiter_.limits().game_starts_per_hour));
        }
        auto folder_lock =
            catalogue_.save_folders().unpack_for_sitting(database, entry, player, node_id_);
        if (!folder_lock) {
          sql::ask_to_hang_up(database, player.id, entry.name, node_id_);
          return std::pair(folder_lock, GuestSandbox::Words());
        }
        const GuestSandbox& sandbox = catalogue_.sandbox();
        folder_lock->mirror = std::make_unique<MirrorProcess>(
            sandbox.for_mirror(entry, key, catalogue_.settings().guests_reserve_mib),
            folder_lock->lock.get(), sandbox.reaper());
        return std::pair(folder_lock, sandbox.for_game(entry, {key, player.name, size,
                                                               command_of(entry, player.name)}));
      },
      [this, player, &entry, opened = std::move(opened), failed](auto found) {
        --opening_count_;
        std::shared_ptr<GuestSitting> sitting;
        try {
          sitting =
              found.first ? start(player, entry, std::move(found.first), found.second) : nullptr;
        } catch (const std::exception&) {
          failed(failure_from(std::current_exception()));
          return;
        }
        opened(sitting);
      },
      [this, failed](const Failure& failure) {
        --opening_count_;
        failed(failure);
      });
}

std::shared_ptr<GuestSitting> RunningGuests::start(const sql::Account& player,
                                                   const GuestEntry& entry,
                                                   std::shared_ptr<FolderLock> folder_lock,
                                                   const GuestSandbox::Words& words) {
  const GuestSettings& settings = catalogue_.settings();
  const std::string key = folder_lock->key;
  const std::int64_t id = folder_lock->sitting_id;
  if (is_closed_ || sittings_.contains(key)) {
    return nullptr;  // The next sweep ends the sitting.
  }
  auto sitting = std::make_shared<GuestSitting>(
      loop_, std::move(folder_lock),
      feeds_.publish(sql::LiveId::of_sitting(id), player.name, entry.title), words,
      GuestSitting::Terms{.grace = std::chrono::seconds(settings.guests_grace_seconds),
                          .save_time = std::chrono::seconds(settings.guests_save_seconds),
                          .is_recorded = recording_quota() > 0},
      [this, key, &entry](const ChildProcess::End& end) { on_exit(key, entry, end); });
  sittings_[key] = {player.id, sitting, &entry};
  report_poll_.wake();
  log_event(LogLevel::info, "guest_started",
            {{"game", entry.name}, {"player", player.name}, {"sitting", id}});
  return sitting;
}

void RunningGuests::on_exit(const std::string& key, const GuestEntry& entry,
                            const ChildProcess::End& end) {
  const std::int64_t account_id = sittings_.at(key).account_id;
  const std::shared_ptr<GuestSitting> sitting = sittings_.at(key).sitting;
  const auto finish = [this, key, &entry, end, sitting](const GuestSitting::Ending& ending) {
    log_event(ending.has_failed ? LogLevel::warning : LogLevel::info, "guest_ended",
              {{"game", entry.name},
               {"player", sitting->feed()->player()},
               {"sitting", sitting->id()},
               {"status", end.status},
               {"cause", end.complaint.empty() ? sitting->hang_up_cause() : end.complaint}});
    sittings_.erase(key);
    sitting->part(ending);
  };
  workers_.on_behalf_of({.account = sitting->feed()->player()})
      .run(
          Lane::saving,
          [this, account_id, folder_lock = sitting->release_folder_lock(),
           chunks = sitting->unstored_chunks(true)](sql::Connection& database) {
            const Descriptor lock = std::move(folder_lock->lock);
            const std::unique_ptr<MirrorProcess> mirror = std::move(folder_lock->mirror);
            for (const sql::RecordingChunk& chunk : chunks) {
              sql::save_chunk(database, folder_lock->sitting_id, compressed(chunk));
            }
            if (!chunks.empty()) {
              sql::enforce_recording_quota(database, account_id, recording_quota());
            }
            const std::string mirror_failure = mirror->await_end({});
            if (!mirror_failure.empty()) {
              log_event(LogLevel::warning, "guest_mirror_failed",
                        {{"sitting", folder_lock->sitting_id}, {"cause", mirror_failure}});
            }
            StoreOutcome stored = catalogue_.save_folders().store(database, folder_lock->key);
            stored.mirror_failure = mirror_failure;
            return stored;
          },
          [finish, &entry, end, cause = sitting->hang_up_cause()](const StoreOutcome& stored) {
            finish(ending_of(entry, cause, end, stored));
          },
          [finish, &entry](const Failure&) {
            finish({entry.title + " has ended. Its files will be stored as soon as they can be."});
          });
}

void RunningGuests::hang_up(std::int64_t sitting_id, const std::string& cause) {
  for (const auto& [key, running] : sittings_) {
    if (running.sitting->id() == sitting_id) {
      running.sitting->hang_up(cause);
    }
  }
}

void RunningGuests::close() {
  is_closed_ = true;
  for (const auto& [key, running] : sittings_) {
    running.sitting->end_grace();
  }
}

void RunningGuests::hang_up_all(const std::string& cause) {
  for (const auto& [key, running] : sittings_) {
    running.sitting->hang_up(cause);
  }
}

}  // namespace gloam::daemon
