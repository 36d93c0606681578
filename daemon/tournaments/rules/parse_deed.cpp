#include "daemon/tournaments/rules/parse_deed.hpp"

#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/rules/vocabulary.hpp"

namespace gloam::daemon {
namespace {

constexpr std::size_t most_conditions = 16;

std::vector<std::string> wanted_values(const std::string& field, const FileValue& value) {
  std::vector<std::string> values;
  if (field == "cause") {
    values.push_back(value.text(60));  // It may have commas.
  } else {
    for (const FileValue& item : value.items(most_conditions)) {
      values.push_back(item.text(60));
    }
  }
  std::erase(values, "");
  if (values.empty()) {
    value.refuse("is empty: give it a value, or leave it out");
  }
  return values;
}

std::span<const FileValue> conditions_under(const FileValue& table, std::string_view key,
                                            std::string_view example) {
  const FileValue* const conditions = table.find(key);
  if (conditions == nullptr) {
    return {};
  }
  if (conditions->shape != FileValue::Shape::table ||
      conditions->children.size() > most_conditions) {
    conditions->refuse("takes up to 16 fields of a result in braces, such as " +
                       std::string(example));
  }
  return conditions->children;
}

}  // namespace

std::vector<std::string_view> with_deed_keys(std::vector<std::string_view> others) {
  others.insert(others.end(), {"outcome", "background", "people", "milestone", "text",
                               "least_depth", "most_turns", "mode", "fields", "least"});
  others.insert(others.end(), result_keys.begin(), result_keys.end());
  return others;
}

std::string field_name_in(const FileValue& value, const std::string& typed) {
  if (typed.empty() || typed.size() > 32 || !is_alphanumeric_or(typed, "_")) {
    value.refuse("names " + in_quotes(typed) +
                 ", but a result's field has only letters, digits and _");
  }
  return lower_case(typed);
}

Deed deed_in(const FileValue& table) {
  Deed deed{.background = table.text_under("background", 32),
            .people = table.text_under("people", 32),
            .milestone = lower_case(table.text_under("milestone", 32)),
            .text = table.text_under("text", 60),
            .least_depth = table.count_under("least_depth", 1000),
            .most_turns = table.count_under("most_turns", 100'000'000),
            .mode = lower_case(table.text_under("mode", 32))};
  if (const FileValue* const outcome = table.find("outcome")) {
    deed.outcome = outcome_words[outcome->choice(outcome_words)];
  }
  for (const std::string_view key : result_keys) {
    if (const FileValue* const value = table.find(key)) {
      deed.has[std::string(key)] = wanted_values(std::string(key), *value);
    }
  }
  for (const FileValue& value : conditions_under(table, "fields", R"({ place = "Lair" })")) {
    const std::string field = field_name_in(value, value.key);
    if (!deed.has.emplace(field, wanted_values(field, value)).second) {
      value.refuse("is given twice");
    }
  }
  for (const FileValue& value : conditions_under(table, "least", "{ score = 1000 }")) {
    deed.least[field_name_in(value, value.key)] = value.number(1, 100'000'000'000);
  }
  return deed;
}

}  // namespace gloam::daemon
