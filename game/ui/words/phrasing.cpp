#include "game/ui/words/phrasing.hpp"

#include "game/content/creatures/background.hpp"
#include "game/content/items/make_up.hpp"
#include "game/content/magic/skill.hpp"
#include "game/content/magic/spell.hpp"
#include "game/content/places/place.hpp"
#include "game/content/story/person.hpp"
#include "game/content/story/phrase.hpp"
#include "game/ui/words/descriptions.hpp"
#include "game/ui/words/item_names.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/speech.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

using rules::Event;

template <typename Id>
const auto& detail_of(const Event& event) {
  return about(static_cast<Id>(event.detail));
}

std::string damage_dealt(const Event& event) {
  const auto type = static_cast<content::DamageType>(event.extra);
  return type == content::DamageType::physical ? std::to_string(event.amount)
                                               : fill("{} {}", {event.amount, name_of(type)});
}

std::string in_language(std::optional<content::Language> language, int knowledge) {
  return language && knowledge < 100 ? fill(" in {}", {name_of(*language)}) : "";
}

std::string quoted_phrase(const Event& event) {
  const content::PhraseKind& phrase = about(static_cast<content::Phrase>(event.amount));
  return fill("{}: \"{}\"", {in_language(phrase.language, event.chance),
                             garbled(phrase.text, phrase.language, event.chance)});
}

std::string quoted_line(const Event& event) {
  const content::PersonKind& person = detail_of<content::Person>(event);
  const std::string_view line =
      event.amount < person.lines.size() ? person.lines[event.amount] : person.line_for_ember;
  return fill("{}: \"{}\"", {in_language(person.language, event.chance),
                             garbled(line, person.language, event.chance)});
}

std::string subject_of(const Event& event) { return the(event.subject, is_by_ally(event)); }

std::string object_of(const Event& event) {
  return event.object == rules::Who::player && event.subject == event.object
             ? "yourself"
             : the(event.object, is_on_ally(event));
}

struct Gap {
  std::string_view name;
  Word (*words)(const Event&);
};

constexpr auto gaps = std::to_array<Gap>({
    {"subject", [](const Event& event) -> Word { return subject_of(event); }},
    {"object", [](const Event& event) -> Word { return object_of(event); }},
    {"whose",
     [](const Event& event) -> Word {
       return event.subject == rules::Who::player ? "your" : subject_of(event) + "'s";
     }},
    {"newcomer",
     [](const Event& event) -> Word {
       const auto rank =
           static_cast<content::Rank>(event.kind == rules::EventKind::met ? event.detail : 0);
       return is_monster(event.subject) && !is_by_ally(event)
                  ? a_monster(kind_of(event.subject), rank)
                  : subject_of(event);
     }},
    {"hits",
     [](const Event& event) -> Word {
       return is_monster(event.subject)             ? about(kind_of(event.subject)).verb
              : event.subject == rules::Who::player ? "hit"
                                                    : "hits";
     }},
    {"amount", [](const Event& event) -> Word { return event.amount; }},
    {"points", [](const Event& event) -> Word { return counted(event.amount, "skill point"); }},
    {"sips", [](const Event& event) -> Word { return counted(event.amount, "sip"); }},
    {"damage", [](const Event& event) -> Word { return damage_dealt(event); }},
    {"item", [](const Event& event) -> Word { return an_item(event.item); }},
    {"bare item", [](const Event& event) -> Word { return item_name(event.item); }},
    {"letter",
     [](const Event& event) -> Word {
       return std::string(
           1, slot_letter(event.kind == rules::EventKind::bought ? event.extra : event.detail));
     }},
    {"place",
     [](const Event& event) -> Word {
       return the_place(static_cast<content::Place>(event.detail));
     }},
    {"feeling",
     [](const Event& event) -> Word { return detail_of<content::Place>(event).feeling; }},
    {"terrain", [](const Event& event) -> Word { return detail_of<content::Terrain>(event).name; }},
    {"status", [](const Event& event) -> Word { return detail_of<content::Status>(event).name; }},
    {"ailment",
     [](const Event& event) -> Word { return detail_of<content::Status>(event).killer; }},
    {"spell", [](const Event& event) -> Word { return detail_of<content::Spell>(event).name; }},
    {"skill", [](const Event& event) -> Word { return detail_of<content::Skill>(event).name; }},
    {"people", [](const Event& event) -> Word { return detail_of<content::People>(event).name; }},
    {"person", [](const Event& event) -> Word { return detail_of<content::Person>(event).name; }},
    {"language",
     [](const Event& event) -> Word {
       return name_of(static_cast<content::Language>(event.detail));
     }},
    {"appetite",
     [](const Event& event) -> Word {
       return meal_of(static_cast<content::Appetite>(event.detail));
     }},
    {"slot",
     [](const Event& event) -> Word { return slot_name(static_cast<content::Slot>(event.extra)); }},
    {"curse",
     [](const Event& event) -> Word {
       const content::CurseKind& curse = about(event.item.stack.curse);
       return fill("{}, but {}", {describe(curse.drawback), describe(curse.gift)});
     }},
    {"phrase", [](const Event& event) -> Word { return quoted_phrase(event); }},
    {"line", [](const Event& event) -> Word { return quoted_line(event); }},
});

std::string gap_filled(std::string_view name, const Event& event) {
  for (const Gap& gap : gaps) {
    if (gap.name == name) {
      return gap.words(event).text;
    }
  }
  return fill("{{}}", {name});
}

std::string_view agreeing(std::string_view forms, const Event& event) {
  const std::size_t bar = forms.find('|');
  if (event.subject == rules::Who::player) {
    return bar == std::string_view::npos ? "" : forms.substr(0, bar);
  }
  return bar == std::string_view::npos ? forms : forms.substr(bar + 1);
}

}  // namespace

std::string phrased(std::string_view text, const Event& event) {
  std::string words;
  for (std::size_t open = 0; (open = text.find_first_of("{[")) != std::string_view::npos;) {
    const std::size_t close = text.find_first_of("}]", open);
    const std::string_view within = text.substr(open + 1, close - open - 1);
    words += text.substr(0, open);
    if (text[open] == '{') {
      words += gap_filled(within, event);
    } else {
      words += agreeing(within, event);
    }
    text.remove_prefix(close + 1);
  }
  return words += text;
}

}  // namespace gloam::ui
