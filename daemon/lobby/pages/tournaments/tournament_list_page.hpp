#pragma once

#include "daemon/lobby/pages/viewing/viewing_parts.hpp"
#include "daemon/lobby/widgets/table_page.hpp"
#include "daemon/tournaments/running/entrant_actions.hpp"

namespace gloam::daemon {

/// Lists running tournaments, then upcoming ones, then those that closed lately.
class TournamentListPage : public TablePage {
 public:
  TournamentListPage(Session& session, const ViewingParts& viewing)
      : TablePage(session), viewing_(viewing) {}

  void on_shown() override;
  void draw(protocol::Screen& screen) override;

 private:
  int row_count() const override { return static_cast<int>(tournaments_.size()); }
  void on_row_key(protocol::Key key, int row) override;

  const ViewingParts& viewing_;
  std::vector<Tournament> tournaments_;
};

}  // namespace gloam::daemon
