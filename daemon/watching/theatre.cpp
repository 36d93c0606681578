#include "daemon/watching/theatre.hpp"

#include "daemon/system/text.hpp"

namespace gloam::daemon {

std::shared_ptr<Stage> Theatre::present(const std::shared_ptr<LiveGame>& game) {
  std::erase_if(stages_, [](const auto& entry) { return entry.second.expired(); });
  std::shared_ptr<Stage> stage = stages_[game->id()].lock();
  if (!stage) {
    stages_[game->id()] = stage = std::make_shared<Stage>(loop_, sandbox_, gate_);
  }
  stage->present(game);
  return stage;
}

std::vector<std::shared_ptr<Stage>> Theatre::live_stages() const {
  std::vector<std::shared_ptr<Stage>> live;
  for (const auto& [id, weak] : stages_) {
    if (auto stage = weak.lock(); stage && stage->game().is_being_played()) {
      live.push_back(std::move(stage));
    }
  }
  return live;
}

std::shared_ptr<Stage> Theatre::stage_of(std::string_view player) const {
  std::shared_ptr<Stage> found;
  for (const auto& stage : live_stages()) {
    if (lower_case(stage->player()) == lower_case(player) &&
        (!found || stage->game().idle_time() < found->game().idle_time())) {
      found = stage;
    }
  }
  return found;
}

void Theatre::recheck_audiences(std::string_view player) const {
  for (const auto& [id, weak] : stages_) {
    if (const auto stage = weak.lock(); stage && stage->player() == player) {
      stage->recheck_audience();
    }
  }
}

void Theatre::freshen(sql::GameList& games) const {
  for (sql::GameSummary& game : games) {
    const auto entry = stages_.find(game.id);
    const auto stage = entry == stages_.end() ? nullptr : entry->second.lock();
    if (stage && !game.has_ended() && stage->game().is_being_played() &&
        !stage->game().status().empty()) {
      for (const auto& [name, value] : stage->public_status()) {
        game.facts.set(name, value);
      }
    }
  }
}

std::int64_t drama_of(const Stage& stage) {
  const auto idle = std::chrono::floor<std::chrono::seconds>(stage.game().idle_time());
  return std::clamp<std::int64_t>(stage.public_status().number("danger"), 0, 100) - idle.count();
}

}  // namespace gloam::daemon
