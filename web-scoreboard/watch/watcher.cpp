#include "web-scoreboard/watch/watcher.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "daemon/base/system/durations.hpp"
#include "game/protocol/log/party.hpp"
#include "web-scoreboard/http/message.hpp"

namespace gloam::web {

Watcher::Watcher(const daemon::Workers& workers, SiteWatching& watching, Socket& socket,
                 const sql::Account& player, std::optional<sql::LiveId> game)
    : workers_(workers),
      watching_(watching),
      socket_(socket),
      player_(player.name),
      panel_timer_(workers.loop()) {
  if (game) {
    subscribe(*game);
  }
  tracking_ = watching.tracker.track(
      player.id, [this](std::optional<sql::LiveId> tracked) { on_tracked_game(tracked); });
  update();
}

void Watcher::subscribe(sql::LiveId game) {
  unsubscribe();
  sent_.erase("status");
  sent_.erase("milestones");
  seen_.reset();
  page_state_.game = game;
  watching_.feeds.require_room(game, workers_.requester());
  page_state_.state = "opening";
  subscription_ = std::make_unique<daemon::Subscription>(
      watching_.feeds, workers_, std::nullopt, daemon::LiveFeed::Role::watcher,
      daemon::Subscription::Game{player_, game},
      daemon::Subscription::Callbacks{.on_state = [this] { on_subscription_changed(); },
                                      .on_change = [this] { update(); }});
}

void Watcher::unsubscribe() {
  shown_ = map_ = nullptr;
  page_state_.panel = "map";
  subscription_.reset();
}

void Watcher::on_subscription_changed() {
  using enum daemon::Subscription::State;
  shown_ = map_ = nullptr;
  page_state_.panel = "map";
  const daemon::Subscription::State state = subscription_->state();
  // A subscription goes back to `opening` only when it has lost the right to watch.
  page_state_.state = state == refused || state == opening ? "withheld"
                      : state == unreadable                ? "unreadable"
                                                           : "opening";
  if (state == refused || state == unavailable) {
    unsubscribe();  // The tracker's next callback subscribes again.
  } else if (state == open) {
    try {
      shown_ = map_ = picture_of("map");
      use_players_own_eyes();
    } catch (const daemon::LimitReached&) {
      unsubscribe();
      page_state_.state = "full";
    }
  }
  update();
}

void Watcher::on_tracked_game(std::optional<sql::LiveId> game) {
  // A tab that is forgotten on a game that has stopped must not keep an engine for ever.
  constexpr std::chrono::seconds linger{30};
  note_presence();
  if (game) {
    last_public_at_ = Clock::now();
  }
  const bool is_held = subscription_ && (game == page_state_.game || page_state_.state == "live" ||
                                         page_state_.state == "opening");
  if (game && !is_held) {
    try {
      subscribe(*game);
    } catch (const daemon::LimitReached&) {
      page_state_.state = "full";
    }
  } else if (!subscription_ && (page_state_.state == "full" || page_state_.state == "opening")) {
    page_state_.state = "waiting";
  } else if (Clock::now() - last_public_at_ > linger && page_state_.state != "live") {
    unsubscribe();
  }
  update();
}

void Watcher::on_message(std::string_view bytes, bool /*is_text*/) {
  if (bytes == "seen") {
    socket_.on_seen();
    update();
    return;
  }
  if (bytes != "map" && !protocol::PanelChoice::is_known(bytes)) {
    throw HttpError(400, "a watcher's message is seen, map, sheet or pack, or eyes-2 to eyes-4");
  }
  wanted_panel_ = bytes;
  // A panel may start an engine, so of requests that come close together only the last is granted.
  if (!std::exchange(is_changing_panel_, true)) {
    panel_timer_.start(std::chrono::milliseconds(bytes == "map" ? 0 : 150),
                       [this] { change_panel(); });
  }
}

std::shared_ptr<EncodedPicture> Watcher::picture_of(const std::string& panel) {
  return watching_.pictures.of(subscription_->picture({.panel = panel == "map" ? "" : panel}),
                               page_state_.game);
}

void Watcher::use_players_own_eyes() {
  if (feed()->log() == nullptr) {
    return;
  }
  const std::vector<std::string>& members = feed()->log()->members;
  const auto member = std::ranges::find(members, player_);
  if (member != members.begin() && member != members.end()) {
    wanted_panel_ = protocol::PanelChoice{static_cast<int>(member - members.begin()), ""}.text();
    show_wanted_panel();
  }
}

void Watcher::change_panel() {
  is_changing_panel_ = false;
  if (wanted_panel_ == page_state_.panel || feed() == nullptr || feed()->log() == nullptr) {
    return;
  }
  show_wanted_panel();
  update();
}

void Watcher::show_wanted_panel() {
  shown_ = picture_of("map");
  try {
    shown_ = picture_of(wanted_panel_);
    page_state_.panel = wanted_panel_;
  } catch (const daemon::LimitReached&) {
    page_state_.panel = "refused";
    sent_page_state_.reset();
  }
}

void Watcher::note_presence() {
  using enum daemon::Presence;
  page_state_.is_guest =
      page_state_.game.is_sitting() ||
      (feed() != nullptr && feed()->log() != nullptr && feed()->log()->engine.is_guest());
  page_state_.has_panels =
      (feed() != nullptr || page_state_.state == "opening") && !page_state_.is_guest;
  if (feed() == nullptr) {
    return;
  }
  const daemon::Presence presence = feed()->presence();
  page_state_.state = presence == playing ? "live" : presence == left ? "left" : "ended";
  if (presence == over) {
    page_state_.ended_game = page_state_.game.is_sitting() ? 0 : page_state_.game.number;
    // A panel would hide the end.
    shown_ = map_;
    page_state_.panel = "map";
  }
}

void Watcher::update() {
  note_presence();
  if (!socket_.is_ready()) {
    return;
  }
  if (std::exchange(sent_page_state_, page_state_) != page_state_) {
    socket_.add("show", nlohmann::json{{"state", page_state_.state},
                                       {"game", page_state_.game.as_signed()},
                                       {"ended_game", page_state_.ended_game},
                                       {"panel", page_state_.panel},
                                       {"has_panels", page_state_.has_panels},
                                       {"members", feed() != nullptr && feed()->log() != nullptr
                                                       ? feed()->log()->members
                                                       : std::vector<std::string>()},
                                       {"is_guest", page_state_.is_guest}}
                            .dump());
  }
  const auto add_if_changed = [&](const std::string& name, const std::string& json) {
    if (sent_[name] != json) {
      socket_.add(name, sent_[name] = json);
    }
  };
  if (shown_) {
    const auto delay = feed()->delay().value_or(std::chrono::seconds());
    add_if_changed("delay",
                   nlohmann::json(delay.count() > 0 ? daemon::exact_duration(delay) : "").dump());
    map_->refresh();
    shown_->refresh();
    add_if_changed("status", map_->status());
    add_if_changed("milestones", map_->milestones());
    socket_.add("screen", shown_->screen().catch_up(seen_));
  }
  socket_.send();
}

}  // namespace gloam::web
