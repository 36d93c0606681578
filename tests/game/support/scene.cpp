#include "tests/game/support/scene.hpp"

#include "game/rules/actions/pack.hpp"
#include "game/rules/actions/stairs.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/turns/play.hpp"
#include "game/ui/drawing/screens.hpp"
#include "game/ui/input/events.hpp"
#include "game/ui/words/names.hpp"
#include "tests/game/support/playing.hpp"

namespace gloam::testing {
namespace {

using content::Terrain;

template <typename Id>
std::optional<Id> with_symbol(char symbol) {
  for (int index = 0; index < content::count_of<Id>; ++index) {
    if (about(static_cast<Id>(index)).symbol == symbol) {
      return static_cast<Id>(index);
    }
  }
  return std::nullopt;
}

void place(rules::Floor& floor, core::Point at, char symbol) {
  floor.map.set(at, with_symbol<Terrain>(symbol).value_or(Terrain::floor));
  if (const auto kind = with_symbol<content::Monster>(symbol)) {
    floor.actors.push_back(rules::make_monster(*kind, about(*kind).level, at));
    floor.actors[floor.actors.size() - 1].carries_ember = kind == content::Monster::keeper;
  } else if (symbol == '@') {
    floor.actors[rules::player_handle].at = at;
  } else if (symbol == '$' || symbol == ')') {
    floor.loot.push_back(
        {at, {.kind = symbol == '$' ? content::Item::gold : content::Item::axe, .count = 1}});
  } else if (symbol == '>') {
    floor.goal = at;
  } else if (symbol == '<') {
    floor.arrival = at;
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

protocol::Setup sprint_setup(const std::string& seed) {
  protocol::start_crypto();
  return {.player = "ada", .mode = "sprint", .seed = protocol::seed_from_text(seed)};
}

Scene::Scene(std::initializer_list<std::string_view> rows, const std::string& seed)
    : session(sprint_setup(seed), content::Mode::sprint) {
  press("\r");
  world.floor = {.actors = {player()}};
  world.scheduler = {};
  int y = 0;
  for (const std::string_view row : rows) {
    for (int x = 0; x < std::ssize(row); ++x) {
      place(world.floor, {x, y}, row[x]);
    }
    ++y;
  }
  rules::set_floor_going(world);
}

void Scene::press(std::string_view keys) {
  for (const char key : keys) {
    ui::apply_event(session, protocol::key_event(protocol::key_of(key)));
  }
}

void Scene::wait(int turns) {
  for (int turn = 0; turn < turns; ++turn) {
    rules::play(world, {});
  }
}

void Scene::wake_all() {
  for (core::Handle handle = 1; handle < world.floor.actors.size(); ++handle) {
    rules::alert(world, handle);
    world.scheduler.schedule(handle, 1);
  }
}

std::string Scene::give(content::Item item) {
  return {'i', ui::slot_letter(rules::stow(world.hero, {.kind = item, .count = 1}).value())};
}

int Scene::count(rules::EventKind kind) const {
  return count_in(world.journal, [&](const rules::Event& event) { return event.kind == kind; });
}

int Scene::attacks_suffered(rules::Blow blow) const {
  return count_in(world.journal, [&](const rules::Event& event) {
    return event.chance > 0 && event.object == rules::Who::player &&
           event.detail == content::index(blow);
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
