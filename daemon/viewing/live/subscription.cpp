#include "daemon/viewing/live/subscription.hpp"

#include <algorithm>
#include <utility>

#include "daemon/accounts/accounts.hpp"
#include "daemon/accounts/social.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/play/secrecy.hpp"
#include "sql/store/games/parties.hpp"
#include "sql/store/games/withholding.hpp"

namespace gloam::daemon {

namespace {

/// How late this watcher may see the game, if not at once. Throws Refusal if they may not.
std::optional<std::chrono::seconds> delay_for_watcher(sql::Connection& database,
                                                      const std::optional<sql::Account>& watcher,
                                                      const Subscription::Game& game) {
  check_may_watch(database, watcher, game.player);
  for (const sql::Account& member : game.id.is_sitting()
                                        ? std::vector<sql::Account>()
                                        : sql::members_of_game(database, game.id.number)) {
    check_may_watch(database, watcher, member.name);
  }
  const auto withholding =
      game.id.is_sitting() ? std::nullopt : sql::withholding_of(database, game.id.number, watcher);
  if (!withholding || withholding->may_see) {
    return std::nullopt;
  }
  if (!withholding->screen_delay) {
    throw Refusal(why_withheld(*withholding));
  }
  return withholding->screen_delay;
}

Failure unreadable_game() { return {.message = "that game cannot be read"}; }

}  // namespace

struct Subscription::Permission {
  std::optional<std::chrono::seconds> delay;
  /// Set if the watcher may watch, but the game could not be loaded.
  std::optional<Failure> load_failure;
};

Subscription::Subscription(LiveFeeds& feeds, const Workers& workers,
                           std::optional<sql::Account> watcher, LiveFeed::Role role, Game game,
                           Callbacks callbacks)
    : feeds_(feeds),
      workers_(workers),
      watcher_(std::move(watcher)),
      role_(role),
      game_(std::move(game)),
      callbacks_(std::move(callbacks)),
      recheck_timer_(workers.loop()) {
  check_access();
}

void Subscription::check_access() {
  const auto loader = feeds_.loader_for(game_.id);
  const Lifetime& check = check_.emplace();
  workers_.during(check).run(
      loader ? Lane::downloads : feeds_.lanes().checks,
      [watcher = watcher_, game = game_, loader](sql::Connection& database) -> Permission {
        if (loader) {
          // Access is checked again below, since a long log takes time to load.
          delay_for_watcher(database, watcher, game);
          try {
            loader->load(database);
          } catch (const sql::DatabaseError&) {
            throw;
          } catch (const std::runtime_error&) {
            return {.load_failure = failure_from(std::current_exception())};
          }
        }
        return {.delay = delay_for_watcher(database, watcher, game)};
      },
      check.guard([this, loader](const Permission& permission) {
        take_permission(permission, loader.get());
      }),
      check.guard([this](const Failure& failure) {
        end(failure.is_refusal ? State::refused : State::unavailable, failure);
      }));
}

void Subscription::take_permission(const Permission& permission, const FeedLoader* loaded) {
  if (permission.load_failure) {
    end(State::unreadable, *permission.load_failure);
    return;
  }
  std::shared_ptr<LiveFeed> live;
  try {
    live = loaded != nullptr ? feeds_.open(game_.id, game_.player, *loaded) : feeds_.find(game_.id);
  } catch (const protocol::FormatError&) {
    end(State::unreadable, unreadable_game());
    return;
  }
  if (!live) {
    check_access();  // The feed closed meanwhile.
  } else if (live->is_damaged()) {
    end(State::unreadable, unreadable_game());
  } else if (watcher_ || !live->public_access()) {
    join(live->with_delay(permission.delay));
  } else if (live->public_access()->is_watchable) {
    // Either delay may be the newer, and the next news corrects one that is too long.
    join(live->with_delay(std::max(permission.delay, live->public_access()->delay)));
  } else {
    end(State::refused, {in_quotes(game_.player) + " cannot be watched now", true});
  }
}

void Subscription::on_access_changed() {
  if (feed_->is_damaged()) {
    end(State::unreadable, unreadable_game());
  } else if (!has_access_from_news()) {
    check_access();
  } else if (const sql::PublicAccess access = *feed_->public_access(); access.is_watchable) {
    join(feed_->with_delay(access.delay));
  } else {
    // The visitor leaves before the next frame. The check only finds the reason to give them.
    leave();
    check_access();
    enter(State::opening);
  }
}

// This polls, because no notice is sent when a tournament is amended or closes.
void Subscription::recheck_while_withheld() {
  recheck_timer_.start(std::chrono::seconds(5), [this] {
    if (feed_ && feed_->is_withheld()) {
      recheck_while_withheld();
      if (!has_access_from_news()) {
        check_access();
      }
    }
  });
}

void Subscription::join(const std::shared_ptr<LiveFeed>& feed) {
  if (feed == feed_) {
    return;
  }
  leave();
  feed_ = feed;
  const std::optional<Peer>& peer = workers_.requester().peer;
  feed_->join(*this, role_, watcher_ ? watcher_->name : "", peer ? peer->address_group() : "");
  recheck_while_withheld();
  enter(State::open);
}

void Subscription::leave() {
  if (const auto feed = std::exchange(feed_, nullptr)) {
    feed->leave(*this);
  }
}

void Subscription::end(State state, Failure failure) {
  leave();
  failure_ = std::move(failure);
  check_.reset();
  enter(state);
}

// These two call a copy, since the callback may destroy the subscription.

void Subscription::enter(State state) {
  state_ = state;
  const Task on_state = callbacks_.on_state;
  on_state();
}

void Subscription::on_feed_changed() {
  const Task on_change = callbacks_.on_change;
  on_change();
}

}  // namespace gloam::daemon
