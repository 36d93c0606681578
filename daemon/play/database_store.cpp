#include "daemon/play/database_store.hpp"

#include "daemon/base/metrics/events.hpp"
#include "daemon/engines/verifier/story_builder.hpp"
#include "sql/store/games/ledger_games.hpp"
#include "sql/store/games/options.hpp"
#include "sql/store/games/resume_points.hpp"

namespace gloam::daemon {

void DatabaseStore::append(std::uint32_t first_event, const protocol::Log& events, Appended done) {
  const bool has_void = protocol::count_events(events, protocol::EventKind::voided) > 0;
  if (const auto keys = protocol::count_events(events, protocol::EventKind::key); keys > 0) {
    metrics_.keys.add(static_cast<std::int64_t>(keys));
    keys_taken_at_ = std::chrono::steady_clock::now();
    events_with_keys_ = first_event + events.size();
  }
  journal_.add(
      {.append = {.lease = lease_,
                  .first_event = first_event,
                  .event_count = static_cast<std::uint32_t>(events.size()),
                  .encoded_events = protocol::encode_events(events),
                  .write_number = ++write_count_,
                  .is_exact = has_void ||
                              protocol::count_events(events, protocol::EventKind::checkpoint) > 0},
       .unranks_game = has_void,
       .done = lifetime_.guard(std::move(done))});
}

void DatabaseStore::note_progress(std::uint32_t shown_events, const protocol::Fields& status) {
  if (keys_taken_at_ && shown_events >= events_with_keys_) {
    metrics_.key_to_screen.observe_since(*keys_taken_at_);
    keys_taken_at_.reset();
  }
  latest_progress_.resize(1, {.lease = lease_});
  latest_progress_.front().shown_events = shown_events;
  latest_progress_.front().status = status;
  node_.note_progress(latest_progress_.front());
}

void DatabaseStore::note_milestone(std::uint32_t number, const protocol::Fields& milestone) {
  if (number < sql::most_milestones) {
    node_.note_milestone({lease_, number, milestone_from(milestone)});
  }
}

void DatabaseStore::keep_options(const protocol::Fields& options, Written done) {
  keep_trying(
      [lease = lease_, options](sql::Connection& database) {
        return sql::save_options(database, lease, options);
      },
      done);
}

void DatabaseStore::keep_save(const GuestSave& save, Written done) {
  keep_trying(
      [lease = lease_, save, keep_folder = guests_.keep_folder](sql::Connection& database) {
        sql::Transaction transaction(database);
        const bool is_held =
            save.point.state.empty()
                ? sql::is_lease_held(database, lease)
                : sql::save_resume_point(database, lease, save.point.event_count, save.point.state);
        if (is_held) {
          keep_folder(database, lease.game_id, save.files);
        }
        transaction.commit();
        return is_held;
      },
      done);
}

void DatabaseStore::end(const protocol::Ending& ending, Written done) {
  const auto found = std::make_shared<std::string>();
  keep_trying(
      [lease = lease_, ending, found](sql::Connection& database) {
        const bool is_held = sql::end_game(database, lease, ending);
        *found = sql::receipt_of_game(database, lease.game_id);
        return is_held;
      },
      [this, found, result = ending.result, done = std::move(done)](bool is_held) {
        if (is_held) {
          log_game_ended(lease_.game_id, result);
        }
        receipt_ = *found;
        done(is_held);
      });
}

void DatabaseStore::release(Written done) {
  keep_trying(
      [lease = lease_, progress = latest_progress_](sql::Connection& database) {
        sql::save_progress(database, progress);
        sql::release_lease(database, lease);
        return true;
      },
      done);
}

void DatabaseStore::keep_trying(const std::function<bool(sql::Connection&)>& write,
                                const Written& done) {
  workers_.run(Lane::saving, write, lifetime_.guard(done),
               lifetime_.guard([this, write, done](const Failure&) {
                 retry_timer_.start(std::chrono::seconds(1),
                                    [this, write, done] { keep_trying(write, done); });
               }));
}

}  // namespace gloam::daemon
