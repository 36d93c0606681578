#pragma once

#include "daemon/lobby/page.hpp"

namespace gloam::daemon {

/// The games being played on all nodes, kept up to date. Enter watches one.
class LivePage : public Page {
 public:
  explicit LivePage(Visit& visit) : Page(visit), clock_(visit.services().loop) {}

  void on_shown() override;
  void on_key(protocol::Key key) override;
  void draw(protocol::Screen& screen) override;

 private:
  const Billing& game_in_row(const Programme& programme, int row) const;
  int selected_in(const Programme& programme) const;

  std::size_t sort_column_ = 0;
  bool is_reversed_ = false;
  /// A game and not a row, so that the choice holds while the list moves.
  std::int64_t selected_game_ = 0;
  Timer clock_;
};

}  // namespace gloam::daemon
