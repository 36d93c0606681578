#include "game/ui/panels/pages.hpp"
#include "game/ui/words/descriptions.hpp"
#include "game/ui/words/item_names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui::panels {
namespace {

std::string readiness(const rules::SpellView& spell) {
  if (about(spell.spell).is_sustained()) {
    return spell.sustained ? "sustained" : "off";
  }
  return spell.debt > 0 ? fill("needs {} mana", {spell.debt}) : "ready";
}

std::vector<Message> spell_paragraphs(const rules::SpellView& spell) {
  const content::SpellKind& kind = about(spell.spell);
  if (kind.is_sustained()) {
    return {{as_sentence(describe(kind.sustains)), Tone::warning},
            {std::string(kind.description)},
            {fill("It reserves {} mana until you cast it again.", {spell.cost}), Tone::quiet}};
  }
  std::vector<Message> paragraphs{
      {as_sentence(describe(spell.working, spell.power_percent)), Tone::warning},
      {std::string(kind.description)}};
  for (std::string& sentence : describe_statuses(spell.working)) {
    paragraphs.push_back({std::move(sentence)});
  }
  paragraphs.push_back(
      {fill("It recharges by drawing {} mana while you stand still, and more for each cast in one "
            "fight.{}",
            {spell.cost, kind.oil > 0 ? fill(" It burns {} oil.", {kind.oil}) : ""}),
       kind.oil > 0 ? Tone::warning : Tone::quiet});
  return paragraphs;
}

std::string power_of(const rules::SpellView& spell) {
  return grows_with_power(spell.working) ? fill("{}% power", {spell.power_percent}) : "";
}

}  // namespace

void show_spells(const Pane& whole, const Session& session) {
  constexpr int detail_rows = 5;
  const rules::View view = session.view();
  std::vector<Row> rows;
  for (int slot = 0; slot < view.spell_count(); ++slot) {
    const rules::SpellView spell = view.spell(slot);
    const content::SchoolKind& school = about(about(spell.spell).school);
    rows.push_back({slot_letter(slot), capitalised(std::string(about(spell.spell).name)),
                    spell.debt > 0 ? styles::quiet : Style{.foreground = school.colour},
                    fill("{}{} mana {}  {}",
                         {padded(std::string(school.name), 8), right_aligned(spell.cost, 2),
                          right_aligned(power_of(spell), 11), readiness(spell)}),
                    hotbar_key_of(session, shortcut_to_spell(session, slot))});
  }
  const Pane pane =
      open_page(whole, session,
                {"Cast which spell?", fill("Mana {} of {}", {view.mana(), view.most_mana()}),
                 fill("A letter or `Enter` casts  `Up` `Down`  {} hotbar  `Esc` back",
                      {hotbar_hint(session)})});
  draw_rows(pane, rows, session.interface.choice,
            spell_paragraphs(view.spell(session.interface.choice)), detail_rows);
}

}  // namespace gloam::ui::panels
