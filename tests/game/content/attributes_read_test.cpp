#include <catch2/catch.hpp>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <set>
#include <string>
#include <vector>

#include "game/content/attributes/status.hpp"
#include "game/content/creatures/monster.hpp"
#include "game/content/items/item.hpp"
#include "game/content/magic/school.hpp"

namespace gloam::content {
namespace {

std::filesystem::path game_sources() {
#ifdef GLOAM_SOURCE_FOLDER
  return GLOAM_SOURCE_FOLDER "/game";
#else
  return "game";  // A build made by hand runs from the top of the repository.
#endif
}

/// The names in a source file, in order and without its comments. `Attribute::speed` is one name.
std::vector<std::string> names_in(const std::filesystem::path& file) {
  std::vector<std::string> names;
  std::ifstream source(file);
  for (std::string line; std::getline(source, line);) {
    std::string name;
    for (const char letter : line.substr(0, line.find("//")) + ' ') {
      if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == ':') {
        name += letter;
      } else if (!name.empty()) {
        names.push_back(name.starts_with("content::") ? name.substr(name.find("::") + 2) : name);
        name.clear();
      }
    }
  }
  return names;
}

/// Returns the attributes' names as they are spelt in the enumeration.
std::vector<std::string> attribute_identifiers() {
  const auto names = names_in(game_sources() / "content/attributes/attribute.hpp");
  const auto first = std::find(names.begin(), names.end(), "attack");
  return {first, std::find(first, names.end(), "count")};
}

std::set<std::string> names_in_the_rules() {
  std::set<std::string> found;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(game_sources() / "rules")) {
    if (!entry.is_regular_file()) {
      continue;
    }
    bool bare = false;
    std::string previous;
    for (const std::string& name : names_in(entry.path())) {
      bare = bare || (previous == "enum" && name == "Attribute");
      // Granting an attribute does not count as reading it.
      if (previous != "add") {
        found.insert(name);
        if (bare) {
          found.insert("Attribute::" + name);
        }
      }
      previous = name;
    }
  }
  return found;
}

std::set<Attribute> read_through_helpers(const std::set<std::string>& names) {
  std::set<Attribute> read;
  for (const Status status : all<Status>) {
    if (names.contains("left_by") && about(status).left_by) {
      read.insert(*about(status).left_by);
    }
  }
  for (const Item item : all<Item>) {
    if (names.contains("needs") && about(item).needs) {
      read.insert(*about(item).needs);
    }
  }
  const auto note = [&](const std::string& name, const auto& arguments, auto helper) {
    if (names.contains(name)) {
      for (const auto argument : arguments) {
        read.insert(helper(argument));
      }
    }
  };
  note("resistance_to", all<DamageType>, resistance_to);
  note("slayer_of", all<Family>, slayer_of);
  note("power_of", all<School>, power_of);
  return read;
}

TEST_CASE("some rule reads every attribute") {
  const std::vector<std::string> identifiers = attribute_identifiers();
  REQUIRE(identifiers.size() == count_of<Attribute>);
  const std::set<std::string> names = names_in_the_rules();
  const std::set<Attribute> helped = read_through_helpers(names);
  std::string unread;
  for (const Attribute attribute : all<Attribute>) {
    const std::string& identifier = identifiers[index(attribute)];
    if (!names.contains("Attribute::" + identifier) && !helped.contains(attribute)) {
      unread += identifier + ' ';
    }
  }
  CAPTURE(unread);
  CHECK(unread.empty());
}

}  // namespace

}  // namespace gloam::content
