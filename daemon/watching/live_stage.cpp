#include "daemon/watching/live_stage.hpp"

#include <utility>

#include "daemon/watching/late_stage.hpp"
#include "sql/store/withholding.hpp"

namespace gloam::daemon {

Stage::Scene scene_in(const sql::LogNews& news) {
  if (news.has_ended) {
    return Stage::Scene::over;
  }
  return news.is_live ? Stage::Scene::playing : Stage::Scene::left;
}

void LiveStage::present(std::shared_ptr<LiveGame> game) {
  if (game->so_far().encoded_log.size() < shown_bytes_) {
    return;  // a later login, at another node, has already overtaken this one
  }
  game_ = std::move(game);
  followed_ = {};
  game_->on_change(game_lifetime_.guard([this] { on_game_changed(); }));
  on_game_changed();
}

void LiveStage::follow(GameSoFar game, Scene scene) {
  followed_ = std::move(game);
  followed_scene_ = scene;
  shown_bytes_ = followed_.encoded_log.size();
  game_.reset();
  on_adrift_();
}

// A log only grows, whoever holds the game, so what is new is what lies past the bytes shown.
void LiveStage::on_game_changed() {
  if (!game_) {
    return;
  }
  const std::string_view log = game_->so_far().encoded_log;
  show(log.substr(std::exchange(shown_bytes_, log.size())));
  if (scene() == Scene::left) {
    follow(game_->so_far(), Scene::left);  // they may come back at any node
  }
}

std::optional<sql::GameInPlay> LiveStage::played_here() const {
  if (!game_ || !game_->is_being_played()) {
    return std::nullopt;
  }
  const bool is_withheld = so_far().is_withheld;
  return sql::GameInPlay{
      .id = game_id(),
      .player = player(),
      .is_withheld = is_withheld,
      .status = is_withheld ? sql::public_facts(game_->status()) : game_->status(),
      .idle_seconds = std::chrono::floor<std::chrono::seconds>(game_->idle_time()).count()};
}

std::optional<sql::LogPlace> LiveStage::place() const {
  if (game_ || followed_scene_ == Scene::over) {
    return std::nullopt;
  }
  return sql::LogPlace{game_id(), followed_.survey->event_count};
}

void LiveStage::hear(const sql::LogPlace& asked, const sql::LogNews& news) {
  const auto now = place();
  if (!now || now->event_count != asked.event_count) {
    return;
  }
  const Scene before = std::exchange(followed_scene_, scene_in(news));
  if (!news.encoded_events.empty()) {
    followed_.survey->extend(news.encoded_events);
    followed_.encoded_log += news.encoded_events;
    shown_bytes_ = followed_.encoded_log.size();
    show(news.encoded_events);
  }
  if (before != followed_scene_) {
    show({});
  }
}

Stage::Scene LiveStage::scene() const {
  if (!game_) {
    return followed_scene_;
  }
  if (game_->has_ended()) {
    return Scene::over;
  }
  return game_->is_attached() ? Scene::playing : Scene::left;
}

std::shared_ptr<Stage> LiveStage::with_delay(std::optional<std::chrono::seconds> delay) {
  if (!delay) {
    return shared_from_this();
  }
  std::shared_ptr<Stage> late = late_stage_.lock();
  if (!late) {
    late_stage_ = late = std::make_shared<LateStage>(
        house(), std::static_pointer_cast<LogStage>(shared_from_this()), *delay);
  }
  return late->with_delay(delay);
}

}  // namespace gloam::daemon
