#include "game/tools/map/map.hpp"

#include <fmt/format.h>

#include <cctype>
#include <ostream>
#include <stdexcept>

#include "game/content/vaults/vault.hpp"
#include "game/rules/generation/make_floor.hpp"
#include "game/tools/map/atlas.hpp"
#include "game/tools/map/picture.hpp"
#include "game/tools/map/survey.hpp"

namespace gloam::tools {
namespace {

/// Keeps only letters and digits, in lower case, and drops any article.
std::string folded(std::string_view name) {
  std::string letters;
  for (const unsigned char character : name) {
    if (std::isalnum(character) != 0) {
      letters += static_cast<char>(std::tolower(character));
    } else if (letters == "the") {
      letters.clear();
    }
  }
  return letters;
}

template <typename List, typename NameOf>
auto find_named(const List& list, std::string_view wanted, std::string_view noun, NameOf name_of) {
  std::string names;
  for (auto entry = list.begin(); entry != list.end(); ++entry) {
    if (folded(name_of(*entry)) == folded(wanted)) {
      return entry;
    }
    names.append(names.empty() ? "" : ", ").append(name_of(*entry));
  }
  throw std::invalid_argument(
      fmt::format("there is no {} named '{}'. The {}s are: {}", noun, wanted, noun, names));
}

template <typename Id>
Id id_named(std::string_view wanted, std::string_view noun) {
  return *find_named(content::all<Id>, wanted, noun, [](Id id) { return about(id).name; });
}

/// If no mode is named, uses the first mode that has a matching floor.
std::vector<Address> floors_asked_for(const MapRequest& request) {
  const auto place = request.place.empty()
                         ? std::nullopt
                         : std::optional(id_named<content::Place>(request.place, "place"));
  std::vector<Address> floors = request.mode.empty()
                                    ? every_floor()
                                    : floors_of(id_named<content::Mode>(request.mode, "mode"));
  std::erase_if(floors, [&](const Address& floor) {
    return (place && floor.id.place != *place) ||
           (request.depth && stage_of(floor.mode, floor.id).depth != *request.depth);
  });
  if (floors.empty()) {
    throw std::invalid_argument(
        "no floor has that mode, place and depth. Leave one of them out to see those that there "
        "are");
  }
  std::erase_if(floors,
                [mode = floors.front().mode](const Address& floor) { return floor.mode != mode; });
  return floors;
}

void print_floors(const MapRequest& request, std::ostream& out) {
  const core::Secret key = world_key_of(request.seed);
  std::vector<content::FloorId> through_portals;
  for (const auto [mode, id] : floors_asked_for(request)) {
    const bool is_delve = about(id.place).role == content::Role::delve;
    if (is_delve && request.place.empty() && std::erase(through_portals, id) == 0) {
      continue;  // nothing in this world leads there
    }
    const rules::Floor floor = rules::make_floor(key, mode, id);
    for (const rules::Exit& exit : floor.exits) {
      through_portals.push_back(exit.to);
    }
    out << picture_of(floor, mode) << '\n';
  }
}

void print_vault(const MapRequest& request, std::ostream& out) {
  const content::Drawing& vault =
      *find_named(content::vaults(), request.vault, "vault",
                  [](const content::Drawing& each) { return each.name; });
  for (const auto [mode, id] : floors_asked_for(request)) {
    if (const auto floor = rules::make_floor_round(vault, world_key_of(request.seed), mode, id)) {
      out << vault.name << ", in " << picture_of_vaults(*floor, mode);
      return;
    }
  }
  throw std::invalid_argument(
      fmt::format("'{}' is found on no floor of that mode, place and depth", vault.name));
}

int print_check(const MapRequest& request, std::ostream& out) {
  const Survey survey = check_floors(request.seed, request.check);
  if (survey.failure) {
    out << fmt::format("After {} sound floors, {}\n", survey.floors, *survey.failure);
    return 1;
  }
  out << fmt::format("{} floors checked, and none is flawed\n", survey.floors);
  return 0;
}

void print_bench(const MapRequest& request, std::ostream& out) {
  constexpr int floors = 1000;
  const Survey survey = time_floors(request.seed, floors);
  out << (request.json ? fmt::format(R"({{"floors": {}, "mean_ms": {:.3f}, "worst_ms": {:.3f}}})",
                                     floors, survey.mean_ms, survey.worst_ms)
                       : fmt::format("{} floors: {:.3f} ms each on average, and {:.3f} ms at worst",
                                     floors, survey.mean_ms, survey.worst_ms))
      << '\n';
}

}  // namespace

int run_map(const MapRequest& request, std::ostream& out) {
  if (request.check > 0) {
    return print_check(request, out);
  }
  if (request.bench) {
    print_bench(request, out);
  } else if (!request.vault.empty()) {
    print_vault(request, out);
  } else {
    print_floors(request, out);
  }
  return 0;
}

}  // namespace gloam::tools
