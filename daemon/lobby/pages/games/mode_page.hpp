#pragma once

#include "daemon/engines/archive/engine_archive.hpp"
#include "daemon/lobby/widgets/menu_page.hpp"
#include "sql/store/games/game_lists.hpp"

namespace gloam::daemon {

/// Every mode with its summary, to play or to practise on a chosen seed.
class ModePage : public MenuPage {
 public:
  enum class Purpose { play, practise };

  ModePage(Session& session, const EngineArchive& archive, Purpose purpose,
           sql::GameList unfinished)
      : MenuPage(session, purpose == Purpose::play ? "Choose a game" : "Try a seed"),
        archive_(archive),
        purpose_(purpose),
        unfinished_(std::move(unfinished)) {}

 private:
  std::vector<Choice> choices() override;
  std::vector<std::string> modes() const;

  const EngineArchive& archive_;
  Purpose purpose_;
  sql::GameList unfinished_;
};

/// Picks the mode's first free letter, so that a mode keeps its key when others are added.
char key_for_mode(const std::string& mode, const std::vector<MenuPage::Choice>& menu);

/// Returns text such as "turn 12", or "open elsewhere" if another login has the game.
std::string progress_text(const sql::GameSummary& unfinished);

}  // namespace gloam::daemon
