#include "game/content/story/person.hpp"

#include <algorithm>

#include "game/content/story/pedlars.hpp"
#include "game/content/story/phrase.hpp"
#include "game/content/story/townsfolk.hpp"
#include "game/content/story/witnesses.hpp"

namespace gloam::content {
namespace {

constexpr auto person_table = [] {
  std::array<PersonKind, townsfolk.size() + witnesses.size() + pedlars.size()> table{};
  PersonKind* next = std::copy(townsfolk.begin(), townsfolk.end(), table.data());
  next = std::copy(witnesses.begin(), witnesses.end(), next);
  std::copy(pedlars.begin(), pedlars.end(), next);
  return table;
}();

static_assert(is_in_order(person_table));
static_assert(every_row(person_table, [](const PersonKind& person) {
  const auto fits = [](std::string_view line) { return line.size() <= longest_line; };
  return !person.lines.empty() && std::all_of(person.lines.begin(), person.lines.end(), fits) &&
         fits(person.line_for_ember) && (person.trade == Trade::shop) != person.sells.empty();
}));

constexpr Person pedlar_for(Language language) {
  return static_cast<Person>(index(Person::cant_pedlar) + index(language));
}

static_assert(every_row(all<Language>, [](Language language) {
  return person_table[index(pedlar_for(language))].language == language;
}));

}  // namespace

const PersonKind& about(Person person) { return person_table[index(person)]; }

Person pedlar_speaking(Language language) { return pedlar_for(language); }

}  // namespace gloam::content
