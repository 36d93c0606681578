#pragma once

#include <map>
#include <memory>

#include "daemon/viewing/screens/picture.hpp"
#include "sql/store/games/live_id.hpp"
#include "web-scoreboard/watch/patched_screen.hpp"

namespace gloam::web {

/// How many of a game's latest milestones its watchers get.
inline constexpr std::size_t most_watched_milestones = 8;

/// A feed's picture as JSON. It is encoded once for each frame, however many pages show it.
class EncodedPicture {
 public:
  EncodedPicture(std::shared_ptr<const daemon::Picture> picture, sql::LiveId game)
      : picture_(std::move(picture)), game_(game) {}

  /// Takes in the picture's latest frame. Until it has one, everything below is empty.
  void refresh();

  PatchedScreen& screen() { return screen_; }
  const std::string& status() const { return status_; }
  const std::string& milestones() const { return milestones_; }

 private:
  std::shared_ptr<const daemon::Picture> picture_;
  sql::LiveId game_;
  std::int64_t frame_count_ = 0;
  PatchedScreen screen_;
  std::string status_;
  std::string milestones_;
};

/// Gives all pages that show one picture the same encoding of it.
class EncodedPictures {
 public:
  std::shared_ptr<EncodedPicture> of(const std::shared_ptr<const daemon::Picture>& picture,
                                     sql::LiveId game);

 private:
  std::map<const daemon::Picture*, std::weak_ptr<EncodedPicture>> shared_;
};

}  // namespace gloam::web
