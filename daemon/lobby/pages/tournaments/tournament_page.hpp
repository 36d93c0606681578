#pragma once

#include "daemon/lobby/frame/page.hpp"
#include "daemon/lobby/pages/tournaments/tabs.hpp"
#include "daemon/lobby/pages/viewing/viewing_parts.hpp"

namespace gloam::daemon {

/// Shows a tournament's standings, clans, trophies and rules, and refreshes them regularly.
class TournamentPage : public Page {
 public:
  enum class Purpose { look, play };

  TournamentPage(Session& session, const ViewingParts& viewing, std::string name,
                 Purpose purpose = Purpose::look)
      : Page(session),
        viewing_(viewing),
        name_(std::move(name)),
        purpose_(purpose),
        clock_(session.loop()) {}

  void on_shown() override;
  void on_key(protocol::Key key) override;
  void draw(protocol::Screen& screen) override;

 private:
  struct Contents {
    Tournament tournament;
    std::vector<TournamentTab> tabs;
    std::optional<Participation> participation;
  };

  /// Returns the work for a worker. It loads the participation only if an account is given.
  std::function<Contents(sql::Connection&)> loader(
      const std::optional<sql::Account>& account) const;
  void take(Contents contents);
  void refresh_later();
  void take_part(char key);
  void open_games();
  void find_own_row();
  void draw_tab(protocol::Screen& screen) const;
  std::string keys_text() const;
  const TournamentTab& tab() const { return contents_.tabs[tab_]; }
  int room() const;
  int last_place() const;

  const ViewingParts& viewing_;
  std::string name_;
  Purpose purpose_;
  /// This has no tabs until it has been loaded.
  Contents contents_;
  std::size_t tab_ = 0;
  /// The selected row, or the top one of prose.
  int place_ = 0;
  /// Whether the page was drawn since the last refresh. A covered page does not refresh.
  bool was_drawn_ = false;
  /// Counts calls of `on_shown`, so that the result of an outdated refresh can be ignored.
  int showings_ = 0;
  Timer clock_;
  Lifetime refreshes_;
};

}  // namespace gloam::daemon
