#include "web-scoreboard/watch/watcher.hpp"

#include <fmt/core.h>

#include "daemon/games/secrecy.hpp"
#include "web-scoreboard/http/message.hpp"

namespace gloam::web {

Watcher::Watcher(const daemon::Workers& workers, Broadcasts& broadcasts, Socket& socket,
                 std::int64_t account_id, std::int64_t game_id)
    : requester_(workers.requester()),
      broadcasts_(broadcasts),
      outlet_(socket),
      panel_timer_(workers.loop()) {
  if (game_id != 0) {
    turn_to(game_id);
  }
  tracking_ = broadcasts.track(account_id, [this](std::int64_t on_show) { on_game(on_show); });
  update();
}

Watcher::Seat Watcher::seat_at(std::int64_t game_id, const std::string& panel) {
  const auto broadcast = broadcasts_.tune(requester_, game_id, panel);
  return {broadcast, broadcast->listen([this] { update(); })};
}

void Watcher::turn_to(std::int64_t game_id) {
  map_ = {};
  panel_ = {};
  panel_name_.clear();
  sent_.erase("status");
  sent_.erase("milestones");
  seen_.reset();
  game_id_ = game_id;
  map_ = seat_at(game_id, "");
  map_.attendance = broadcasts_.attend(game_id, map_.broadcast);
}

void Watcher::on_game(std::int64_t game_id) {
  // A tab that is forgotten on a game that has stopped must not keep an engine for ever.
  constexpr std::chrono::seconds linger{30};
  note_presence();
  if (game_id != 0) {
    last_on_show_ = Clock::now();
  }
  const bool is_held =
      map_.broadcast && (game_id == game_id_ || state_ == "live" || state_ == "opening");
  if (game_id != 0 && !is_held) {
    try {
      turn_to(game_id);
    } catch (const daemon::LimitReached&) {
      state_ = "full";
    }
  } else if (game_id == 0 && state_ == "full") {
    state_ = "waiting";
  } else if (Clock::now() - last_on_show_ > linger && state_ != "live") {
    map_ = {};
    panel_ = {};
  }
  update();
}

void Watcher::on_message(std::string_view bytes, bool /*is_text*/) {
  if (bytes == "seen") {
    outlet_.on_seen();
    update();
    return;
  }
  if (bytes != "map" && bytes != "sheet" && bytes != "pack") {
    throw HttpError(400, "a watcher's message is seen, map, sheet or pack");
  }
  wanted_panel_ = bytes == "map" ? "" : bytes;
  // A panel may start an engine, so wishes gather and only the last is granted.
  if (!std::exchange(is_changing_panel_, true)) {
    panel_timer_.start(std::chrono::milliseconds(wanted_panel_.empty() ? 0 : 150),
                       [this] { change_panel(); });
  }
}

void Watcher::change_panel() {
  is_changing_panel_ = false;
  if (wanted_panel_ == panel_name_ || !map_.broadcast || sql::is_sitting(game_id_)) {
    return;
  }
  panel_ = {};
  panel_name_.clear();
  try {
    if (!wanted_panel_.empty()) {
      panel_ = seat_at(game_id_, wanted_panel_);
      panel_name_ = wanted_panel_;
    }
  } catch (const daemon::LimitReached&) {
    panel_name_ = "refused";
    sent_.erase("show");
  }
  update();
}

void Watcher::note_presence() {
  if (!map_.broadcast) {
    return;
  }
  using enum Broadcast::Presence;
  static const std::map<Broadcast::Presence, std::string> names{
      {opening, "opening"}, {live, "live"},         {left, "left"},
      {ended, "ended"},     {withheld, "withheld"}, {unreadable, "unreadable"}};
  const Broadcast::Presence presence = map_.broadcast->presence();
  state_ = names.at(presence);
  if (presence == ended) {
    ended_game_id_ = sql::is_sitting(game_id_) ? 0 : game_id_;
  } else if (presence == withheld) {
    map_ = {};
    panel_ = {};
    panel_name_.clear();
  }
}

void Watcher::update() {
  note_presence();
  if (!outlet_.is_ready()) {
    return;
  }
  const auto add_if_changed = [&](const std::string& name, const std::string& json) {
    if (sent_[name] != json) {
      outlet_.add(name, sent_[name] = json);
    }
  };
  add_if_changed(
      "show",
      fmt::format(R"({{"state":"{}","game":{},"ended_game":{},"panel":"{}","has_panels":{}}})",
                  state_, game_id_, ended_game_id_, panel_name_.empty() ? "map" : panel_name_,
                  map_.broadcast != nullptr && !sql::is_sitting(game_id_)));
  if (map_.broadcast) {
    const std::chrono::seconds delay = map_.broadcast->delay();
    if (state_ != "opening") {
      add_if_changed("delay",
                     fmt::format(R"("{}")", delay.count() > 0 ? daemon::delay_text(delay) : ""));
    }
    add_if_changed("status", map_.broadcast->status());
    add_if_changed("milestones", map_.broadcast->milestones());
    outlet_.add("screen", (panel_.broadcast ? panel_ : map_).broadcast->picture().catch_up(seen_));
  }
  outlet_.send();
}

}  // namespace gloam::web
