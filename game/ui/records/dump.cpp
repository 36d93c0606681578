#include "game/ui/records/dump.hpp"

#include <algorithm>
#include <utility>

#include "game/rules/turns/score.hpp"
#include "game/ui/drawing/map.hpp"
#include "game/ui/game.hpp"
#include "game/ui/records/results.hpp"
#include "game/ui/words/messages.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

using content::Attribute;

class Dump {
 public:
  explicit Dump(const Session& session)
      : session_(session), world_(session.world), view_(session.view()) {}

  std::string write() {
    summary();
    score();
    attributes();
    pack();
    map();
    messages();
    kills();
    timeline();
    verification();
    return std::move(text_);
  }

 private:
  void line(std::string_view text) {
    constexpr int width = 79;
    constexpr int hanging = 8;
    const bool fits = width_of(text) <= width;
    int indent = 0;
    for (const std::string& part : wrapped(text, fits ? width : width - hanging)) {
      text_ += padded("", std::exchange(indent, hanging));
      text_ += part.substr(0, part.find_last_not_of(' ') + 1) + '\n';
    }
  }

  void heading(std::string_view title) { text_ += fill("\n{}\n", {title}); }

  void summary() {
    const protocol::Setup& setup = session_.setup;
    line(fill("Gloam {}, {}{}", {rules_version(), about(world_.mode).name,
                                 setup.id > 0 ? ", game " + std::to_string(setup.id) : ""}));
    heading("How it ended");
    line(fill("  {} the {}: {}.",
              {printable(setup.player), about(view_.background()).name, cause_of_end(session_)}));
    line(fill("  In the {}, at depth {} of {}, on turn {}.",
              {about(view_.place()).name, view_.depth(), view_.last_depth(), view_.turns()}));
  }

  void score() {
    heading("Score");
    for (const rules::ScoreLine& item : rules::itemised_score(world_)) {
      line(fill("  {}{}", {padded(std::string(item.reason), 16), right_aligned(item.points, 6)}));
    }
    line(fill("  {}{}", {padded("Total", 16), right_aligned(view_.score(), 6)}));
  }

  void attributes() {
    const rules::Actor& self = view_.self();
    heading("Attributes");
    line(fill("  Shield {}/{}, stamina {}/{}, health {}/{}",
              {self.shield, self[Attribute::shield], self.stamina, self[Attribute::stamina],
               self.health, self[Attribute::health]}));
    line(fill("  Attack {}, defence {}, damage {}, speed {}%, noise {}",
              {self[Attribute::attack], self[Attribute::defence],
               damage_range(self[Attribute::damage]), self.speed(), self[Attribute::noise]}));
    line(fill("  Resists fire {}%, poison {}%",
              {self[Attribute::resist_fire], self[Attribute::resist_poison]}));
  }

  void pack() {
    heading("Equipment and pack");
    for (int slot = 0; slot < rules::pack_size; ++slot) {
      const rules::Stack& stack = world_.hero.pack[slot];
      if (stack.count == 0) {
        continue;
      }
      rules::ItemFace face = world_.face(stack);
      const char* note = stack.worn ? " (worn)" : face.known ? "" : " (never identified)";
      face.known = true;
      face.identity = static_cast<std::uint8_t>(stack.kind);
      line(fill("  {}  {}{}",
                {std::string(1, slot_letter(slot)), item_name(face, stack.count), note}));
    }
  }

  void map() {
    heading("The map, as last seen");
    for (int y = 0; y < core::grid_height; ++y) {
      if (view_.known().row(y) == 0) {
        continue;
      }
      std::string row = "  ";
      for (int x = 0; x < core::grid_width; ++x) {
        row += plain_symbol(view_, {x, y});
      }
      line(row);
    }
  }

  void messages() {
    constexpr int shown = 20;
    heading("Last messages");
    for (int age = std::min(world_.journal.size(), shown) - 1; age >= 0; --age) {
      line(detailed_message(world_.journal.recent(age)));
    }
  }

  void kills() {
    heading("Kills");
    for (int kind = content::count_of<content::Monster> - 1; kind >= 0; --kind) {
      if (const int slain = world_.hero.kills[kind]; slain > 0) {
        line(fill("{}  {}",
                  {right_aligned(slain, 6), about(static_cast<content::Monster>(kind)).name}));
      }
    }
    if (world_.hero.levels_slain == 0) {
      line("  None.");
    }
  }

  void timeline() {
    heading("Timeline");
    for (const rules::Event& event : world_.timeline) {
      line(fill("{}  {}", {right_aligned(event.turn, 6), capitalised(milestone_text(event))}));
    }
    line(fill("{}  The end: {}", {right_aligned(view_.turns(), 6), cause_of_end(session_)}));
  }

  void verification() {
    heading("To verify this game");
    if (session_.setup.id > 0) {
      line(fill("  ssh play@HOST replay {} > game.gloam", {std::to_string(session_.setup.id)}));
    }
    line("  gloam verify game.gloam");
  }

  const Session& session_;
  const rules::World& world_;
  rules::View view_;
  std::string text_;
};

}  // namespace

std::string write_dump(const Session& session) { return Dump(session).write(); }

}  // namespace gloam::ui
