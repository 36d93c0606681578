#include "game/ui/input/lists.hpp"

#include <algorithm>
#include <tuple>

#include "game/content/story/person.hpp"
#include "game/ui/help/help.hpp"
#include "game/ui/words/item_names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

bool suits(const rules::ItemFace& item, Action purpose) {
  using content::Category;
  const Category category = item.category;
  switch (purpose) {
    case Action::drink:
      return category == Category::potion;
    case Action::read:
      return category == Category::scroll || category == Category::primer;
    case Action::zap:
      return category == Category::wand;
    case Action::wield:
      return category <= Category::shield;
    case Action::wear:
      return category == Category::shield || category == Category::armour ||
             category == Category::lantern;
    case Action::put_on:
      return category == Category::jewellery;
    case Action::take_off:
      return item.stack.worn;
    default:
      return true;
  }
}

bool mentions(std::string_view text, std::string_view part) {
  const auto lower = [](char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : +letter;
  };
  return part.empty() || !std::ranges::search(text, part, {}, lower, lower).empty();
}

void add_finds(std::vector<Find>& finds, const rules::FloorView& floor, std::string_view wanted) {
  const auto add = [&](core::Point cell, std::string name, content::Colour colour,
                       std::string_view sort) {
    if (mentions(name, wanted) || mentions(sort, wanted)) {
      finds.push_back({std::move(name), colour, {floor.id(), true, true, cell}});
    }
  };
  for (const rules::LootView& loot : floor.loot()) {
    add(loot.at, item_name(loot.item), item_colour(loot.item), about(loot.item.category).name);
  }
  constexpr content::Colour landmark = 216;
  using content::Terrain;
  for (const content::Terrain feature :
       {Terrain::portal, Terrain::stairs_down, Terrain::stairs_up, Terrain::spring,
        Terrain::brazier, Terrain::cold_brazier}) {
    floor.map().cells_of(feature).for_each([&](core::Point cell) {
      // These would bury the items in a list of everything.
      if (!wanted.empty()) {
        add(cell, std::string(about(feature).name), landmark, "");
      }
    });
  }
  floor.map().cells_of(content::Terrain::altar).for_each([&](core::Point cell) {
    add(cell, "an altar of the Weaver", landmark, "");
  });
  floor.map().cells_of(content::Terrain::resident).for_each([&](core::Point cell) {
    const rules::Resident* resident = floor.resident_at(cell);
    if (resident == nullptr || about(resident->person).trade == content::Trade::none) {
      return;
    }
    const content::PersonKind& person = about(resident->person);
    add(cell, std::string(person.name), landmark,
        person.trade == content::Trade::healer ? "healer" : "shop");
    for (rules::WareView ware : floor.wares_of(person.id)) {
      if (ware.service == rules::Service::item && ware.item.stack.count > 0) {
        ware.item.stack.count = 1;
        add(cell, fill("{}, for {} gold", {item_name(ware.item), ware.price}),
            item_colour(ware.item), about(ware.item.category).name);
      }
    }
  });
}

}  // namespace

core::FixedList<int, rules::pack_size> listed_slots(const rules::View& view, Action purpose) {
  core::FixedList<int, rules::pack_size> slots;
  std::array<content::Category, rules::pack_size> categories{};
  for (int slot = 0; slot < rules::pack_size; ++slot) {
    if (view.holds(slot) && suits(view.pack(slot), purpose)) {
      slots.push_back(slot);
      categories[slot] = view.pack(slot).category;
    }
  }
  std::ranges::sort(slots, {}, [&](int slot) { return std::pair(categories[slot], slot); });
  return slots;
}

core::FixedList<rules::ItemFace, rules::pack_size> pile_here(const rules::View& view) {
  core::FixedList<rules::ItemFace, rules::pack_size> pile;
  const auto loot = view.floor().loot();
  for (int index = loot.size() - 1; index >= 0 && !pile.full(); --index) {
    if (loot[index].at == view.self().at) {
      pile.push_back(loot[index].item);
    }
  }
  return pile;
}

core::FixedList<rules::WareView, 48> listed_wares(const Session& session) {
  const rules::FloorView floor = session.view().floor();
  const rules::Resident* seller = floor.resident_at(session.interface.cursor);
  return seller == nullptr ? core::FixedList<rules::WareView, 48>{}
                           : floor.wares_of(seller->person);
}

std::vector<Destination> listed_floors(const Session& session) {
  const rules::View view = session.view();
  std::vector<Destination> floors(view.other_floor_count());
  for (int index = 0; index < view.other_floor_count(); ++index) {
    floors[index] = {.floor = view.other_floor(index).id(), .is_set = true};
  }
  std::ranges::sort(floors, {}, [](const Destination& each) {
    return std::pair(each.floor.stage, each.floor.place);
  });
  if (session.destination.is_set) {
    floors.insert(floors.begin(), session.destination);
  }
  return floors;
}

std::vector<Find> listed_finds(const Session& session) {
  const rules::View view = session.view();
  std::vector<Find> finds;
  add_finds(finds, view.floor(), session.typed);
  std::ranges::stable_sort(
      finds, {}, [&](const Find& find) { return steps_between(view.self().at, find.where.cell); });
  for (int index = view.other_floor_count() - 1; index >= 0; --index) {
    add_finds(finds, view.other_floor(index), session.typed);
  }
  return finds;
}

std::vector<HelpMatch> search_help(std::string_view text) {
  std::vector<HelpMatch> matches;
  for (int page = 0; text.size() >= 2 && page < help_page_count(); ++page) {
    const HelpPage help = help_page(page);
    for (int line = 0; line < static_cast<int>(help.lines.size()); ++line) {
      if (mentions(help.lines[line], text)) {
        matches.push_back({page, line, help.lines[line]});
      }
    }
  }
  return matches;
}

}  // namespace gloam::ui
