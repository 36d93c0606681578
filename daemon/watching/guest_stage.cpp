#include "daemon/watching/guest_stage.hpp"

#include "game/protocol/terminal/screen_difference.hpp"

namespace gloam::daemon {

GuestStage::GuestStage(const House& house, std::int64_t sitting_id, std::string player,
                       std::string title)
    : Stage(house, {-sitting_id, false}), player_(std::move(player)), title_(std::move(title)) {}

GuestStage::GuestStage(const House& house, std::int64_t sitting_id, std::string player,
                       ScreenFollower& follower)
    : GuestStage(house, sitting_id, std::move(player), "") {
  following_ = follower.follow(sitting_id, [this](const sql::ScreenNews& news) { hear(news); });
}

std::int64_t GuestStage::idle_seconds() const {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::steady_clock::now() - moved_at_)
      .count();
}

std::optional<sql::GameInPlay> GuestStage::played_here() const {
  if (following_ || scene_ != Scene::playing) {
    return std::nullopt;
  }
  return sql::GameInPlay{.id = game_id(),
                         .player = player_,
                         .status = {{"background", title_}, {"place", title_}},
                         .idle_seconds = idle_seconds()};
}

void GuestStage::change_screen(std::string_view difference) {
  protocol::apply_difference(screen_, difference);
  tell_watchers();
}

void GuestStage::set_scene(Scene scene) {
  scene_ = scene;
  tell_watchers();
}

void GuestStage::hear(const sql::ScreenNews& news) {
  title_ = news.title;
  if (!news.cells.empty()) {
    screen_.clear();
    protocol::apply_difference(screen_, news.cells);
  }
  set_scene(news.has_ended ? Scene::over : news.is_attended ? Scene::playing : Scene::left);
}

}  // namespace gloam::daemon
