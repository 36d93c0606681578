#include "tests/game/support/scene.hpp"

#include "game/protocol/log/party.hpp"
#include "game/rules/actions/pack.hpp"
#include "game/rules/actions/stairs.hpp"
#include "game/rules/character/skills.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/senses/sight.hpp"
#include "game/rules/turns/play.hpp"
#include "game/ui/drawing/screens.hpp"
#include "game/ui/input/events.hpp"
#include "tests/game/support/playing.hpp"

namespace gloam::testing {
namespace {

using content::Monster;
using content::Terrain;

Mark meaning_of(char symbol, std::initializer_list<Mark> legend) {
  for (const Mark& mark : legend) {
    if (mark.symbol == symbol) {
      return mark;
    }
  }
  if (const auto index = std::string_view("rbgkmshqSpWiOK&").find(symbol);
      index != std::string_view::npos) {
    return {symbol, static_cast<Monster>(index)};
  }
  if (symbol == '$' || symbol == ')') {
    return {symbol, symbol == '$' ? content::Item::gold : content::Item::axe};
  }
  for (const Terrain terrain : content::all<Terrain>) {
    if (about(terrain).symbol == symbol && symbol != '@') {
      return {symbol, terrain};
    }
  }
  return {symbol, Terrain::floor};
}

bool is_companion(char symbol) { return symbol >= '2' && symbol <= '4'; }

int party_size_in(std::initializer_list<std::string_view> rows) {
  int size = 1;
  for (const std::string_view row : rows) {
    size += static_cast<int>(std::ranges::count_if(row, is_companion));
  }
  return size;
}

void place(rules::Floor& floor, core::Point at, const Mark& mark) {
  floor.map.set(at, mark.terrain);
  if (mark.monster) {
    floor.actors.push_back(rules::make_monster(*mark.monster, 1, at));
    floor.actors[floor.actors.size() - 1].carries_ember = mark.monster == Monster::keeper;
  } else if (mark.item) {
    floor.loot.push_back({at, plain_item(*mark.item)});
  } else if (is_companion(mark.symbol)) {
    floor.actors[mark.symbol - '1'].at = at;
  } else if (mark.symbol == '@') {
    floor.actors[0].at = at;
    floor.arrival = at;
  } else if (mark.terrain == Terrain::stairs_down) {
    floor.exits.push_back(
        {at, floors_after(content::Mode::sprint, floor.id)[floor.exits.size() % 2]});
  }
}

template <typename Matches>
int count_in(const rules::Journal& journal, Matches matches) {
  int total = 0;
  for (int age = 0; age < journal.size(); ++age) {
    total += matches(journal.recent(age)) ? journal.recent(age).repeats : 0;
  }
  return total;
}

}  // namespace

protocol::Setup setup_for(const std::string& mode, const std::string& seed) {
  protocol::start_crypto();
  return {.player = "ada", .mode = mode, .seed = protocol::seed_from_text(seed)};
}

Scene::Scene(std::initializer_list<std::string_view> rows, std::initializer_list<Mark> legend,
             const std::string& seed)
    : session(sprint_setup(seed), content::Mode::sprint, party_size_in(rows)) {
  ui::apply_event(session, protocol::party_event({"ada", "bob", "cy", "di"}, "move"));
  rules::Floor floor;
  floor.id = {0, content::Place::cellars};
  floor.actors.clear();
  as_each(session, world.everybody(), [&] {
    ui::apply_event(session,
                    {.value = code(protocol::Key::enter), .seat = rules::byte(world.seat())});
    floor.actors.push_back(player());
  });
  as_each(session, world.everybody(), [&] {
    world.journal() = {};
    world.hero().monsters_met = 0;
    session.interface.events_before_key = 0;
  });
  world.in_play() = {floor};
  int y = 0;
  for (const std::string_view row : rows) {
    for (int x = 0; x < std::ssize(row); ++x) {
      place(world.floor(), {x, y}, meaning_of(row[x], legend));
    }
    ++y;
  }
  world.report({.amount = 1,
                .kind = rules::EventKind::arrived,
                .detail = rules::byte(content::Place::cellars)});
  as_each(world, world.everybody(), [&] { rules::start_floor(world); });
  if (session.is_party()) {
    rules::run_time(world);
  }
}

void Scene::press(std::string_view keys) {
  for (const char key : keys) {
    ui::apply_event(session, protocol::key_event(protocol::key_of(key)));
  }
}

rules::Refusal Scene::play(const rules::Command& command) { return rules::play(world, command); }

rules::Refusal Scene::step(core::Point direction) {
  return play({.verb = rules::Verb::step, .target = player().at + direction});
}

void Scene::wait(int turns) {
  for (int turn = 0; turn < turns; ++turn) {
    play({});
  }
}

void Scene::wake_all() {
  for (core::Handle handle = 1; handle < world.floor().actors.size(); ++handle) {
    rules::alert(world, handle);
    world.scheduler().schedule(handle, 1);
  }
}

int Scene::give(content::Item item) { return rules::stow(world.hero(), plain_item(item)).value(); }

void Scene::teach(content::Skill skill) {
  world.hero().skills[content::index(skill)] = true;
  rules::refresh_hero(world);
  for (rules::KnownSpell& known : world.hero().spells) {
    known.debt = 0;
  }
}

void Scene::grant(content::Attribute attribute, int amount) {
  world.character().attributes.add(attribute, amount);
  rules::refresh_attributes(world, 0);
  rules::update_senses(world);
}

int Scene::count(rules::EventKind kind) const {
  return count_in(world.journal(), [&](const rules::Event& event) { return event.kind == kind; });
}

int Scene::attacks_suffered(rules::Blow blow) const {
  return count_in(world.journal(), [&](const rules::Event& event) {
    return (event.kind == rules::EventKind::hit || event.kind == rules::EventKind::missed) &&
           event.object == rules::Who::player && event.detail == content::index(blow);
  });
}

protocol::Bytes32 Scene::world_hash() const {
  core::Hasher hasher;
  world.hash_into(hasher);
  return hasher.digest();
}

std::string Scene::screen() const {
  protocol::Screen drawn;
  ui::Viewport viewport;
  ui::draw_session(session, drawn, viewport, {});
  return text_of(drawn);
}

}  // namespace gloam::testing
