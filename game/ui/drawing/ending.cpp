#include "game/ui/drawing/ending.hpp"

#include "game/ui/records/party_records.hpp"
#include "game/ui/records/results.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

std::string_view epitaph(const Session& session) {
  switch (outcome_of(session.world)) {
    case rules::Outcome::won:
      return session.world.mode == content::Mode::tutorial ? "Now for the real dark."
             : session.world.mode == content::Mode::arena
                 ? "The lamps of Lastlight burn another night."
                 : "For the first time in years, there are shadows.";
    case rules::Outcome::died:
      return session.view().has_ember() ? "The ember burns on, a little nearer home."

                                        : "In Lastlight, they will wait up for you.";
    default:
      return "The dusk goes on.";
  }
}

}  // namespace

void draw_ending(const Pane& map, const Session& session, int player_row) {
  constexpr int box_width = 52;

  const rules::Outcome outcome = outcome_of(session.world);
  const auto cause = wrapped(capitalised(cause_of_end(session)) + ".", box_width - 4);
  const int height = 4 + static_cast<int>(cause.size());
  // The top row is left for the server's notices, such as a receipt.
  const int top = player_row < map.height / 2 ? map.height - height : 1;
  const char* title = outcome == rules::Outcome::won    ? "You have won!"
                      : outcome == rules::Outcome::died ? "You have died"
                                                        : "The game is over";
  const Pane box = map.part((map.width - box_width) / 2, top, box_width, height).framed(title);
  int y = 0;
  for (const std::string& line : cause) {
    box.write_centred(y++, line, outcome == rules::Outcome::won ? styles::title : styles::alarm);
  }
  box.write_centred(y++, fill("Score {}, in {}",
                              {score_of(session.world), counted(turns_of(session.world), "turn")}));
  box.write_centred(y, epitaph(session), style_of(Tone::story));
}

}  // namespace gloam::ui
