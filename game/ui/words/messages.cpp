#include "game/ui/words/messages.hpp"

#include <array>

#include "game/content/magic/demon.hpp"
#include "game/content/story/phrase.hpp"
#include "game/rules/state/floor.hpp"
#include "game/rules/state/hero.hpp"
#include "game/ui/words/natural_acts.hpp"
#include "game/ui/words/phrasing.hpp"
#include "game/ui/words/text.hpp"
#include "game/ui/words/time_out.hpp"

namespace gloam::ui {
namespace {

using content::Category;
using rules::Event;
using rules::EventKind;
using rules::Who;

// Each of these lists is in the order of its enumeration.

constexpr auto blow_phrasings = std::to_array<std::string_view>({
    "{subject} {hits} {object} for {damage}.",
    "{subject} catch[es] {object} unawares for {damage}!",
    "{subject} shoot[s] {object} for {damage}.",
    "{subject} charge[s] into {object} for {damage}.",
    "{subject} crush[es] {object} for {damage}!",
    "{subject} shatter[s] {object} for {damage}!",
    "{subject} answer[s] {object} with a riposte for {damage}.",
});

constexpr auto stray_phrasings = std::to_array<std::string_view>({
    "{whose} shot finds nobody.",
    "{whose} {spell} finds nobody.",
    "The magic finds nobody.",
});

constexpr auto peril_phrasings = std::to_array<std::string_view>({
    "The trap wounds {subject} for {damage}.",
    "The flames burn {subject} for {amount}.",
    "{subject} land[s] hard, for {damage}.",
    "Falling rock strikes {subject} for {damage}!",
    "{subject} [are|is] brought up hard, for {damage}.",
    "The light sears {subject} for {amount}.",
    "Barbs tear {subject} for {damage}.",
    "Your demon gnaws at you for {amount}.",
    "The lava scorches {subject} for {amount}!",
    "Loosed magic hits {subject} for {damage}.",
});

constexpr auto feeling_phrasings = std::to_array<Phrasing>({
    {"This floor keeps its own counsel.", Tone::quiet},
    {"The flame stands straight. Little stirs here.", Tone::story},
    {"The flame cowers. This floor is perilous.", Tone::warning},
    {"Somewhere near, something was walled up with its treasure.", Tone::story},
    {"The very stone leans towards a great vault, and what guards it.", Tone::warning},
    {"Something that has a name walks this floor.", Tone::warning},
    {"A draught blows from no door: there is a portal here.", Tone::story},
    {"A thread brushes your face. The Weaver has an altar here.", Tone::story},
});

constexpr auto merit_phrasings = std::to_array<std::string_view>({
    "A new floor: {points}.",
    "The first of its kind slain: {points}.",
    "You slipped past {subject}: {points}.",
    "A deed to be sung of: {points}.",
    "The bounty brings {points}.",
    "The floor is itself again: {points}.",
    "The round brings {points}.",
    "Your mind clears: {points}.",
});

constexpr auto order_phrasings = std::to_array<std::string_view>({
    "You tell your allies to fight as they see fit.",
    "You tell your allies to keep close.",
    "You tell your allies to hold their ground.",
});

constexpr auto service_phrasings = std::to_array<std::string_view>({
    "You buy {item} ({letter}) for {amount} gold.",
    "You pay {amount} gold, and your wounds are dressed.",
    "You pay {amount} gold to have your curses lifted.",
    "You pay {amount} gold to have your pack appraised.",
});

constexpr std::array<std::string_view, content::count_of<content::Appetite>> hunger_phrasings{
    "Your demon is hungry for blood. Kill something soon.",
    "Your demon is hungry for gold, and your purse is too light.",
    "Your demon is hungry for flame. Stand beside a fire or a brazier.",
    "Your demon is hungry for flesh, and wants a ration.",
};

Phrasing status_phrasing(const Event& event) {
  const content::StatusKind& status = about(static_cast<content::Status>(event.detail));
  const bool began = event.kind == EventKind::status_began;
  if (status.id == content::Status::doused) {
    return began ? Phrasing{"{whose} [lantern|light] goes out!", Tone::warning, Tone::good}
                 : Phrasing{"{whose} [lantern|light] catches again."};
  }
  Phrasing phrasing = usual_phrasing(event.kind);
  if (began && status.harmful) {
    std::swap(phrasing.ours, phrasing.theirs);
  }
  return phrasing;
}

std::string_view death_text(const Event& event) {
  switch (is_monster(event.subject) ? about(kind_of(event.subject)).family
                                    : content::Family::folk) {
    case content::Family::undead:
      return "{subject} is laid to rest.";
    case content::Family::construct:
      return "{subject} falls to pieces.";
    case content::Family::idea:
      return "{subject} is put out of mind.";
    default:
      return is_by_ally(event) ? "{subject} falls." : "";
  }
}

std::string_view use_text(Category category) {
  switch (category) {
    case Category::potion:
      return "You drink {item}.";
    case Category::scroll:
      return "You read {item}.";
    case Category::wand:
      return "You point {item}.";
    case Category::primer:
      return "You pore over {item}.";
    case Category::food:
      return "You eat {item}.";
    default:
      return "";
  }
}

std::string_view wearing_text(Category category) {
  return category == Category::weapon                                     ? "You wield {item}."
         : category == Category::launcher || category == Category::shield ? "You ready {item}."
         : category == Category::lantern                                  ? "You light {item}."
                                                                          : "";
}

/// Returns empty if the usual words will do.
std::string_view particular_text(const Event& event) {
  switch (event.kind) {
    case EventKind::arrived:
      return event.extra == 1 ? "{feeling}" : "";
    case EventKind::hit:
      return blow_phrasings[event.detail];
    case EventKind::missed:
      return event.detail == byte(rules::Blow::shot) ? "{whose} shot misses {object}." : "";
    case EventKind::found_nobody:
      return stray_phrasings[event.extra];
    case EventKind::cast:
      return natural_act_text(event);
    case EventKind::inspired:
      return event.amount == 0 ? "Your spells are ready again." : "";
    case EventKind::hurt:
      return peril_phrasings[event.detail];
    case EventKind::slew:
      return death_text(event);
    case EventKind::mended:
      return event.object == Who::nobody ||
                     (event.object == Who::player && event.subject == Who::player)
                 ? "{subject} regain[s] {amount} health."
                 : "";
    case EventKind::raised_weapon:
      return is_by_ally(event) ? "{subject} winds up a crushing blow." : "";
    case EventKind::chanted:
      return event.extra == 1 ? "{subject} begin[s] to chant a spell: {spell}!" : "";
    case EventKind::ordered:
      return order_phrasings[event.detail];
    case EventKind::put_out_brazier:
      return event.subject == Who::nobody ? "A brazier goes out." : "";
    case EventKind::wore:
      return wearing_text(event.item.category);
    case EventKind::took_off:
      return event.item.category == Category::armour || event.item.category == Category::jewellery
                 ? "You take off {item}."
                 : "";
    case EventKind::used:
      return use_text(event.item.category);
    case EventKind::bought:
      return service_phrasings[event.detail];
    case EventKind::earned_points:
      return merit_phrasings[event.detail];
    case EventKind::drank:
      return event.amount == 0 ? "You drain your flask." : "";
    case EventKind::demon_hungry:
      return hunger_phrasings[event.detail];
    case EventKind::demon_left:
      return event.extra == 1 ? "Your demon tears itself free of you, unfed." : "";
    case EventKind::time_short:
      return event.detail == of_one_move ? "Your time runs out, and you wait." : "";
    default:
      return "";
  }
}

Phrasing phrasing_for(const Event& event) {
  if (event.kind == EventKind::felt) {
    return feeling_phrasings[event.detail];
  }
  if (event.kind == EventKind::status_began || event.kind == EventKind::status_ended) {
    return status_phrasing(event);
  }
  if (event.kind == EventKind::picked_up && event.item.category == Category::oil) {
    return {"You pour {item} into your lantern.", Tone::good};
  }
  if (event.kind == EventKind::bought && event.item.category == Category::oil) {
    return {"You buy {item} for {amount} gold.", Tone::good};
  }
  if (event.kind == EventKind::parleyed && event.extra != 0) {
    constexpr std::array outcomes{"You parley, and {object} lets you be.",
                                  "You bluff, and {object} and its fellows take fright.",
                                  "You command, and {object} obeys."};
    return {outcomes.at(event.detail), Tone::good};
  }
  if (event.kind == EventKind::picked_up && event.item.category == Category::gold) {
    return {"You pocket {item}.", Tone::quiet};
  }
  Phrasing phrasing = usual_phrasing(event.kind);
  if (const std::string_view text = particular_text(event); !text.empty()) {
    phrasing.text = text;
  }
  // Red is kept for harm to the player.
  if (event.kind == EventKind::hit || event.kind == EventKind::harmed) {
    phrasing.ours = phrasing.theirs = event.object == Who::player ? Tone::bad
                                      : is_on_ally(event)         ? Tone::warning
                                                                  : Tone::plain;
  }
  return phrasing;
}

}  // namespace

Message message_for(const Event& event) {
  const Phrasing phrasing = phrasing_for(event);
  const bool is_ours = event.subject == Who::player || is_by_ally(event);
  Message message{capitalised(phrased(phrasing.text, event)),
                  is_ours ? phrasing.ours : phrasing.theirs};
  if (event.repeats > 1) {
    message.text += fill(" (x{})", {event.repeats});
  }
  return message;
}

std::string detailed_message(const Event& event, const Message& message) {
  const bool was_rolled =
      (event.kind == EventKind::hit || event.kind == EventKind::missed) && event.chance > 0;
  const std::string chance = was_rolled ? fill(" [{}% to hit]", {event.chance}) : "";
  return fill("{}  {}{}", {right_aligned(event.turn, 6), message.text, chance});
}

}  // namespace gloam::ui
