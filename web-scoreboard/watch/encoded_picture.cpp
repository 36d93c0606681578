#include "web-scoreboard/watch/encoded_picture.hpp"

#include <nlohmann/json.hpp>

#include <utility>
#include <vector>

#include "daemon/base/system/text.hpp"
#include "web-scoreboard/frame/wording.hpp"
#include "web-scoreboard/watch/captions.hpp"

namespace gloam::web {

namespace {

std::string latest_milestones_json(std::span<const protocol::Fields> milestones) {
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

void EncodedPicture::refresh() {
  if (std::exchange(frame_count_, picture_->frame_count()) != picture_->frame_count()) {
    screen_.show(picture_->screen());
    status_ = nlohmann::json(status_caption(game_, picture_->status())).dump();
    milestones_ = latest_milestones_json(picture_->milestones());
  }
}

std::shared_ptr<EncodedPicture> EncodedPictures::of(
    const std::shared_ptr<const daemon::Picture>& picture, sql::LiveId game) {
  std::erase_if(shared_, [](const auto& entry) { return entry.second.expired(); });
  std::weak_ptr<EncodedPicture>& entry = shared_[picture.get()];
  std::shared_ptr<EncodedPicture> encoded = entry.lock();
  if (!encoded) {
    entry = encoded = std::make_shared<EncodedPicture>(picture, game);
  }
  return encoded;
}

}  // namespace gloam::web
