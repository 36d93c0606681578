#include "game/content/creatures/monster.hpp"
#include "game/content/story/person.hpp"
#include "game/ui/input/lists.hpp"
#include "game/ui/panels/pages.hpp"
#include "game/ui/words/descriptions.hpp"
#include "game/ui/words/item_names.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui::panels {
namespace {

struct ServiceWords {
  std::string_view name;
  std::string_view description;
};

/// In the order of rules::Service.
constexpr std::array<ServiceWords, 4> service_words{
    {{"", ""},
     {"Have your wounds tended", "It restores your health."},
     {"Have your curses lifted", "It frees all that you wear of its curses."},
     {"Have your pack appraised", "It tells you what everything that you carry is."}}};

/// Opens the page with the last thing said or done at the top, and returns the room below it.
Pane open_trade_page(const Pane& whole, const Session& session, const std::string& verb) {
  constexpr int speech_rows = 2;
  const rules::View view = session.view();
  const content::PersonKind& person =
      about(view.floor().resident_at(session.interface.cursor)->person);
  const Pane pane =
      open_page(whole, session,
                {capitalised(std::string(person.name)),
                 fill("Health {} of {}, {} gold",
                      {view.self().health, view.self()[rules::Attribute::health], view.gold()}),
                 fill("A letter or `Up` `Down` chooses  `Enter` {}  `Esc` leave", {verb})});
  for (int age = 0;
       age < view.journal().size() && view.journal().recent(age).turn + 1 >= view.turns(); ++age) {
    const rules::Event& event = view.journal().recent(age);
    if (event.kind == rules::EventKind::talked || event.kind == rules::EventKind::bought ||
        event.kind == rules::EventKind::took_bounty) {
      const std::vector<Message> lines = lines_of({message_for(event)}, pane.width);
      const int rows = std::max(speech_rows, static_cast<int>(lines.size()));
      draw_lines(pane.part(0, 0, pane.width, rows), lines);
      return pane.part(0, rows, pane.width, pane.height - rows);
    }
  }
  return pane.part(0, speech_rows, pane.width, pane.height - speech_rows);
}

Row ware_row(const rules::View& view, rules::WareView ware, int row) {
  const int left = ware.item.stack.count;
  ware.item.stack.count = 1;
  const bool is_item = ware.service == rules::Service::item;
  const bool in_reach = left > 0 && ware.price <= view.gold();
  return {slot_letter(row),
          is_item ? item_name(ware.item)
                  : std::string(service_words[content::index(ware.service)].name),
          !in_reach ? styles::quiet
          : is_item ? Style{.foreground = item_colour(ware.item)}
                    : styles::text,
          is_item ? item_summary(ware.item) : "",
          left == 0 ? "sold out"
                    : fill("{}{} gold",
                           {left > 1 ? fill("x{}", {left}) : "", right_aligned(ware.price, 4)})};
}

/// Explains what counts towards the bounty.
std::string bounty_conditions(const rules::Bounty& bounty) {
  switch (bounty.errand) {
    case rules::BountyGoal::slay_family:
      return "Examining a monster tells its family. A kill counts only while you stand in the "
             "dark.";
    case rules::BountyGoal::slay_unique: {
      const content::MonsterKind& kind = about(static_cast<content::Monster>(bounty.subject));
      return fill("Look in {}, at depth {}. Choose the other branch, and the bounty lapses.",
                  {the_place(kind.haunts[0]), kind.level});
    }
    case rules::BountyGoal::light_braziers:
      return "Walk into a cold brazier to light it. Each counts once.";
    case rules::BountyGoal::slip_past:
      return "A monster counts if you came within three steps, and go on to a new floor without "
             "its ever hunting "
             "you.";
    case rules::BountyGoal::enter_vaults:
      return "A feeling tells of a vault as you arrive on its floor. One step inside is enough.";
    case rules::BountyGoal::hurry:
      break;
  }
  return fill("That leaves about {} turns for each floor: too few to explore them all.",
              {100 * bounty.wanted / (bounty.subject - 1)});
}

}  // namespace

std::string bounty_terms(const rules::Bounty& bounty) {
  return fill("{}: {} gold, {}",
              {capitalised(describe(bounty)), bounty.gold, counted(bounty.points, "point")});
}

void show_shop(const Pane& whole, const Session& session) {
  constexpr int detail_rows = 5;
  const rules::View view = session.view();
  const auto wares = listed_wares(session);
  std::vector<Row> rows;
  for (const rules::WareView& ware : wares) {
    rows.push_back(ware_row(view, ware, static_cast<int>(rows.size())));
  }
  std::vector<Message> details{
      {"Choose something to hear more of it. What is sold is never restocked.", Tone::quiet}};
  if (session.interface.choice != no_row) {
    const rules::WareView& ware = wares[session.interface.choice];
    details = ware.service == rules::Service::item
                  ? item_paragraphs(view, ware.item)
                  : std::vector<Message>{
                        {std::string(service_words[content::index(ware.service)].description)}};
  }
  draw_rows(open_trade_page(whole, session, "buy"), rows, session.interface.choice, details,
            detail_rows);
}

void show_guild(const Pane& whole, const Session& session) {
  constexpr std::array<std::string_view, 4> states{"", "(taken)", "(paid)", "(lapsed)"};
  std::vector<Row> rows;
  for (const rules::Bounty& bounty : session.view().bounties()) {
    rows.push_back(
        {.letter = slot_letter(static_cast<int>(rows.size())),
         .text = bounty_terms(bounty),
         .style = bounty.state == rules::BountyState::posted ? styles::text : styles::quiet,
         .tag = std::string(states[content::index(bounty.state)])});
  }
  std::vector<Message> details{
      {fill("You may take on {} bounties in all. They cost nothing, and each is paid the moment "
            "that it is done, wherever you are.",
            {rules::most_bounties_taken}),
       Tone::quiet}};
  if (session.interface.choice != no_row) {
    details.insert(details.begin(),
                   Message{bounty_conditions(session.view().bounties()[session.interface.choice])});
  }
  draw_rows(open_trade_page(whole, session, "take it on"), rows, session.interface.choice, details,
            4);
}

}  // namespace gloam::ui::panels
