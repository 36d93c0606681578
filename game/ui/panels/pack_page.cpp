#include <algorithm>

#include "game/ui/input/lists.hpp"
#include "game/ui/panels/pages.hpp"
#include "game/ui/panels/panels.hpp"
#include "game/ui/words/descriptions.hpp"
#include "game/ui/words/item_names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui::panels {
namespace {

using content::Slot;

constexpr int pack_detail_rows = 5;

bool needs_both_hands(const content::Stack& stack) {
  return stack.slot() == Slot::main_hand && about(stack.kind).two_handed;
}

bool displaces(const content::Stack& gear, const content::Stack& worn) {
  return gear.slot() == worn.slot() || (needs_both_hands(gear) && worn.slot() == Slot::off_hand) ||
         (needs_both_hands(worn) && gear.slot() == Slot::off_hand);
}

Message comparison(const rules::ItemFace& item, const std::vector<rules::ItemFace>& displaced) {
  content::Attributes change = attributes_of(item.stack);
  std::string names;
  for (const rules::ItemFace& worn : displaced) {
    add_to_list(names, item_name(worn));
    const content::Attributes lost = attributes_of(worn.stack);
    for (const content::Attribute attribute : content::all<content::Attribute>) {
      change.add(attribute, -lost[attribute]);
    }
  }
  const std::string words = describe(change);
  return {fill("In place of your {}: {}.",
               {names, words.empty() ? "no change that you know of" : words}),
          Tone::warning};
}

std::vector<Message> comparisons(const rules::View& view, const rules::ItemFace& item) {
  std::vector<rules::ItemFace> displaced;
  for (const int slot : listed_slots(view, Action::take_off)) {
    if (displaces(item.stack, view.pack(slot).stack)) {
      displaced.push_back(view.pack(slot));
    }
  }
  const bool is_ring = item.stack.slot() == Slot::ring;
  if (displaced.size() < (is_ring ? 2U : 1U)) {
    return {{"You have a place free for it.", Tone::good}};
  }
  if (is_ring) {
    return {comparison(item, {displaced[0]}), comparison(item, {displaced[1]})};
  }
  return {comparison(item, displaced)};
}

std::string_view use_of(const rules::ItemFace& item) {
  using content::Category;
  switch (item.category) {
    case Category::potion:
      return "drink";
    case Category::scroll:
    case Category::primer:
      return "read";
    case Category::wand:
      return "zap";
    case Category::weapon:
    case Category::launcher:
      return item.stack.worn ? "put away" : "wield";
    default:
      return item.stack.worn ? "take off" : is_gear(item.category) ? "wear" : "use";
  }
}

std::string_view question_for(Action purpose) {
  switch (purpose) {
    case Action::orders:
      return "Hand over what?";
    case Action::pack:
      return "Pack";
    case Action::none:
      return "Offer what to the Weaver?";
    case Action::drop:
      return "Drop which item?";
    case Action::drink:
      return "Drink which potion?";
    case Action::read:
      return "Read what?";
    case Action::zap:
      return "Zap which wand?";
    case Action::wield:
      return "Wield or put away what?";
    case Action::wear:
      return "Wear or take off what?";
    case Action::put_on:
      return "Put on or take off what?";
    case Action::take_off:
      return "Take off what?";
    default:
      return "Use, wear or put away which item?";
  }
}

std::string offering_note(const rules::View& view, int slot) {
  if (const content::Stack stack = view.pack(slot).stack;
      stack.worn && stack.curse != content::Curse::none) {
    return "it clings to you";
  }
  const auto strength = view.strength_of_offering(slot);
  return !strength        ? "a gamble"
         : *strength == 0 ? "beneath her"
                          : fill("a demon of strength {}", {*strength});
}

std::vector<Row> pack_rows(const Session& session, Action purpose, bool with_headings) {
  const rules::View view = session.view();
  std::vector<Row> rows;
  std::optional<content::Category> group;
  for (const int slot : listed_slots(view, purpose)) {
    const rules::ItemFace item = view.pack(slot);
    if (with_headings && group != item.category) {
      group = item.category;
      rows.push_back(
          {.text = capitalised(std::string(about(item.category).name)), .is_heading = true});
    }
    std::string tag = hotbar_key_of(session, shortcut_to_item(session, slot));
    if (item.stack.worn) {
      tag += tag.empty() ? "(worn)" : " (worn)";
    }
    rows.push_back({slot_letter(slot),
                    item_name(item),
                    {.foreground = item_colour(item)},
                    purpose == Action::none ? offering_note(view, slot) : item_summary(item),
                    tag});
  }
  return rows;
}

std::string load_of(const rules::View& view) {
  return fill("{} of {} places, {} gold",
              {listed_slots(view, Action::pack).size(), rules::pack_size, view.gold()});
}

/// An onlooker cannot scroll this page, so a full pack goes into columns.
void draw_whole_pack(const Pane& pane, const Session& session) {
  std::vector<Row> rows = pack_rows(session, Action::pack, true);
  if (static_cast<int>(rows.size()) > pane.height) {
    rows = pack_rows(session, Action::pack, false);
  }
  const int length = static_cast<int>(rows.size());
  const int columns = std::max((length + pane.height - 1) / pane.height, 1);
  for (Row& row : rows) {
    row.note = columns > 1 ? "" : row.note;
  }
  for (int column = 0; column < columns; ++column) {
    const std::vector<Row> part(rows.begin() + column * pane.height,
                                rows.begin() + std::min((column + 1) * pane.height, length));
    draw_rows(pane.part(column * (pane.width / columns), 0, pane.width / columns, pane.height),
              part, no_row);
  }
}

}  // namespace

std::vector<Message> item_paragraphs(const rules::View& view, const rules::ItemFace& item) {
  std::vector<Message> paragraphs;
  if (is_gear(item.category) && !item.stack.worn) {
    paragraphs = comparisons(view, item);
  }
  if (item.category == content::Category::primer && item.known) {
    const content::Language language = about(item.stack.kind).language;
    paragraphs.push_back(
        {fill("You know {}% of {} already.", {view.knowledge_of(language), name_of(language)}),
         Tone::warning});
  }
  for (std::string& detail : item_details(item)) {
    paragraphs.push_back({std::move(detail)});
  }
  return paragraphs;
}

void show_pack(const Pane& whole, const Session& session) {
  const rules::View view = session.view();
  const Interface& interface = session.interface;
  const std::string hints =
      interface.purpose == Action::none
          ? "A letter chooses  `Enter` offer it and 8 health  `Esc` back"
          : fill("A letter or `Enter` {}  `Up` `Down`  {} hotbar  `Esc` back",
                 {interface.purpose == Action::pack ? "opens" : "chooses", hotbar_hint(session)});
  const Pane pane = open_page(whole, session,
                              {std::string(question_for(interface.purpose)), load_of(view), hints});
  std::vector<Message> details{
      {std::string(about(content::Terrain::altar).description), Tone::story},
      {"You will take on its shape, its powers and its appetite, and lose the use of one slot.",
       Tone::story},
      {"You will also lose 8 of your greatest health, for good.", Tone::warning}};
  if (interface.choice != no_row) {
    details =
        item_paragraphs(view, view.pack(listed_slots(view, interface.purpose)[interface.choice]));
  }
  draw_rows(pane, pack_rows(session, interface.purpose, true), interface.choice, details,
            pack_detail_rows);
}

void show_item(const Pane& whole, const Session& session) {
  const int slot = session.interface.pending.slot;
  const rules::ItemFace item = session.view().pack(slot);
  const Pane pane = open_page(
      whole, session,
      {capitalised(item_name(item)), hotbar_key_of(session, shortcut_to_item(session, slot)),
       fill("`Enter` {}  `d` drop  {} hotbar  `Esc` back", {use_of(item), hotbar_hint(session)})},
      narrow_page);
  std::vector<Message> spaced;
  for (Message& paragraph : item_paragraphs(session.view(), item)) {
    spaced.emplace_back();
    spaced.push_back(std::move(paragraph));
  }
  draw_lines(pane, lines_of(spaced, pane.width));
}

}  // namespace gloam::ui::panels

namespace gloam::ui {

void draw_pack_page(const Pane& whole, const Session& session) {
  panels::draw_whole_pack(
      panels::open_page(whole, session, {"Pack", panels::load_of(session.view())}), session);
}

}  // namespace gloam::ui
