#pragma once

#include "daemon/lobby/frame/page.hpp"
#include "daemon/lobby/pages/tournaments/sheets.hpp"

namespace gloam::daemon {

/// A tournament's standings, clans, trophies and rules, which keep themselves fresh.
class TournamentPage : public Page {
 public:
  enum class Purpose { look, play };

  TournamentPage(Session& session, std::string name, Purpose purpose = Purpose::look)
      : Page(session), name_(std::move(name)), purpose_(purpose), clock_(session.loop()) {}

  void on_shown() override;
  void on_key(protocol::Key key) override;
  void draw(protocol::Screen& screen) override;

 private:
  struct Contents {
    Tournament tournament;
    std::vector<Sheet> sheets;
    std::optional<Participation> participation;
  };

  /// The work of a worker. Only with an account does it ask for the participation.
  std::function<Contents(sql::Connection&)> loader(
      const std::optional<sql::Account>& account) const;
  void take(Contents contents);
  void refresh_later();
  void take_part(char key);
  void open_games();
  void find_own_row();
  void draw_sheet(protocol::Screen& screen) const;
  std::string keys_text() const;
  const Sheet& sheet() const { return contents_.sheets[sheet_]; }
  int room() const;
  int last_place() const;

  std::string name_;
  Purpose purpose_;
  /// It has no sheets until it has been loaded.
  Contents contents_;
  std::size_t sheet_ = 0;
  /// The selected row, or the top one of prose.
  int place_ = 0;
  /// Since the last refresh. A page that another covers asks the database for nothing.
  bool was_drawn_ = false;
  /// How often it has been shown, by which a refresh that was overtaken is known.
  int showings_ = 0;
  Timer clock_;
  Lifetime refreshes_;
};

}  // namespace gloam::daemon
