#pragma once

#include "daemon/lobby/frame/page.hpp"
#include "daemon/lobby/pages/viewing/viewing_parts.hpp"

namespace gloam::daemon {

/// The games being played on all nodes, kept up to date. Enter watches one.
class LivePage : public Page {
 public:
  LivePage(Session& session, const ViewingParts& viewing) : Page(session), viewing_(viewing) {}

  void on_shown() override { redraw_every(std::chrono::seconds(1)); }
  void on_key(protocol::Key key) override;
  void on_click(protocol::Position place) override;
  void draw(protocol::Screen& screen) override;

 private:
  const LiveRow& game_in_row(const LiveList& list, int row) const;
  int selected_in(const LiveList& list) const;

  const ViewingParts& viewing_;
  std::size_t sort_column_ = 0;
  bool is_reversed_ = false;
  /// The selection is a game and not a row, so that it holds while the list changes.
  sql::LiveId selected_game_;
};

}  // namespace gloam::daemon
