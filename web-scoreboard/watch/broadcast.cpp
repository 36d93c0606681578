#include "web-scoreboard/watch/broadcast.hpp"

#include <nlohmann/json.hpp>

#include <utility>

#include "daemon/system/text.hpp"
#include "game/protocol/terminal/screen_difference.hpp"
#include "web-scoreboard/pages/wording.hpp"
#include "web-scoreboard/watch/captions.hpp"

namespace gloam::web {
namespace {

std::string latest_milestones_json(const std::vector<protocol::Fields>& milestones) {
  constexpr std::size_t most_bytes = 200;
  std::vector<Caption> latest;
  for (auto next = milestones.rbegin();
       next != milestones.rend() && latest.size() < most_watched_milestones; ++next) {
    latest.push_back({{"turn", grouped(next->number("turn"))},
                      {"text", daemon::printable(next->text("text").substr(0, most_bytes))}});
  }
  return nlohmann::json(latest).dump();
}

}  // namespace

Broadcast::Broadcast(const daemon::Workers& workers, daemon::LogFollower& follower,
                     const daemon::Sandbox& sandbox, std::int64_t game_id, std::string panel,
                     daemon::Gate::Ticket ticket)
    : ticket_(std::move(ticket)), rest_timer_(workers.loop()) {
  following_ = follower.follow(
      workers, game_id,
      {.on_opened =
           [this, workers, &sandbox, panel = std::move(panel)](daemon::GameSoFar game) {
             viewer_.emplace(workers.loop(), sandbox, std::move(game), protocol::standard_size,
                             panel, [this] { note_change(); });
             viewer_->share_time(workers, /*is_essential=*/panel.empty());
           },
       .on_committed = [this](const protocol::Log& events) { viewer_->feed(events); },
       .on_presence = [this](Presence presence) { on_presence(presence); },
       .on_delay =
           [this](std::chrono::seconds delay) {
             delay_ = delay;
             note_change();
           }});
}

Broadcast::Broadcast(daemon::Loop& loop, daemon::ScreenFollower& follower, std::int64_t sitting_id,
                     daemon::Gate::Ticket ticket)
    : ticket_(std::move(ticket)),
      rest_timer_(loop),
      following_(follower.follow(sitting_id,
                                 [this](const sql::ScreenNews& news) { on_guest_news(news); })) {}

void Broadcast::on_guest_news(const sql::ScreenNews& news) {
  if (presence_ == Presence::withheld || !news.is_watchable) {
    on_presence(Presence::withheld);
    return;
  }
  if (!news.cells.empty()) {
    protocol::Screen screen;
    protocol::apply_difference(screen, news.cells);
    picture_.show(screen);
  }
  status_ = nlohmann::json(guest_caption(news.title)).dump();
  milestones_ = "[]";
  on_presence(news.has_ended     ? Presence::ended
              : news.is_attended ? Presence::live
                                 : Presence::left);
}

void Broadcast::on_presence(Presence presence) {
  presence_ = presence;
  if (presence == Presence::withheld || presence == Presence::unreadable) {
    viewer_.reset();
    ticket_.reset();
    picture_ = {};
    status_.clear();
    milestones_.clear();
  }
  note_change();
}

void Broadcast::note_change() {
  has_changed_ = true;
  if (!std::exchange(is_resting_, true)) {
    rest_timer_.start({}, [this] { tell_listeners(); });
  }
}

// A crowd gets a longer rest after each round, in which it skips frames.
void Broadcast::tell_listeners() {
  is_resting_ = std::exchange(has_changed_, false);
  if (!is_resting_) {
    return;
  }
  rest_timer_.start(std::chrono::milliseconds(20 + listeners_.count() / 5),
                    [this] { tell_listeners(); });
  if (viewer_ && viewer_->has_frame()) {
    picture_.show(viewer_->screen());
    status_ = nlohmann::json(status_caption(viewer_->status())).dump();
    milestones_ = latest_milestones_json(viewer_->milestones());
  }
  const auto self = shared_from_this();  // the last listener may leave when told
  listeners_.for_each([](const daemon::Task& on_change) { on_change(); });
}

}  // namespace gloam::web
