#include "daemon/watching/guest_stages.hpp"

namespace gloam::daemon {

std::shared_ptr<GuestStage> GuestStages::present(std::int64_t sitting_id, const std::string& player,
                                                 const std::string& title) {
  auto stage = std::make_shared<GuestStage>(house_, sitting_id, player, title);
  stages_[sitting_id] = stage;
  return stage;
}

std::shared_ptr<GuestStage> GuestStages::stage_of(std::int64_t sitting_id,
                                                  const std::string& player) {
  std::shared_ptr<GuestStage> stage = find(sitting_id);
  if (!stage) {
    stages_[sitting_id] = stage =
        std::make_shared<GuestStage>(house_, sitting_id, player, follower_);
  }
  return stage;
}

std::shared_ptr<GuestStage> GuestStages::find(std::int64_t sitting_id) const {
  const auto entry = stages_.find(sitting_id);
  return entry == stages_.end() ? nullptr : entry->second.lock();
}

std::vector<std::shared_ptr<GuestStage>> GuestStages::all() {
  std::erase_if(stages_, [](const auto& entry) { return entry.second.expired(); });
  std::vector<std::shared_ptr<GuestStage>> stages;
  stages.reserve(stages_.size());
  for (const auto& [id, weak] : stages_) {
    stages.push_back(weak.lock());
  }
  return stages;
}

}  // namespace gloam::daemon
