#include "game/ui/records/story.hpp"

#include <algorithm>

#include "game/content/items/make_up.hpp"
#include "game/ui/records/results.hpp"
#include "game/ui/words/item_names.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/phrasing.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

/// Returns "A and B" for the last of the timeline's events that have a name.
template <typename Name>
std::string latest_names(const rules::World& world, std::size_t most, Name name_of_event) {
  std::vector<std::string> names;
  for (const rules::Event& event : world.timeline()) {
    if (std::string name = name_of_event(event); !name.empty()) {
      names.push_back(std::move(name));
    }
  }
  std::string list;
  for (std::size_t index = names.size() - std::min(names.size(), most); index < names.size();
       ++index) {
    list += (list.empty() ? "" : " and ") + names[index];
  }
  return list;
}

std::string calling_of(const rules::World& world) {
  rules::ForEach<int, content::School> nodes{};
  std::string capstone;
  for (const content::Skill skill : content::all<content::Skill>) {
    if (world.hero().skills[content::index(skill)]) {
      ++nodes[content::index(about(skill).school)];
      capstone = about(skill).is_capstone() ? fill("mastered {}", {about(skill).name}) : capstone;
    }
  }
  const auto school = static_cast<content::School>(std::ranges::max_element(nodes) - nodes.begin());
  return capstone.empty() ? fill("followed the {} school", {about(school).name}) : capstone;
}

}  // namespace

std::vector<std::string> story_of(const Session& session) {
  using rules::EventKind;
  const rules::World& world = session.world;
  const rules::View view = session.view();
  const std::string furthest = latest_names(world, 1, [](const rules::Event& event) {
    const auto place = static_cast<content::Place>(event.detail);
    return event.kind == EventKind::arrived && event.extra != 0 &&
                   (about(place).role == content::Role::branch || place == content::Place::hearth)
               ? the_place(place)
               : "";
  });
  const std::string foes = latest_names(world, 2, [](const rules::Event& event) {
    return event.kind == EventKind::slew ? phrased("{subject}", event) : "";
  });
  const std::string finds = latest_names(world, 2, [](const rules::Event& event) {
    return event.kind == EventKind::found_artefact
               ? std::string(about(event.item.stack.artefact).name)
               : "";
  });
  return {fill("{}, a {} {}, {}.", {session.name(), about(view.people()).name,
                                    about(view.background()).name, calling_of(world)}),
          fill("They got as far as {}, veiled for {}% of the way.",
               {furthest.empty() ? the_place(view.place()) : furthest,
                std::min(100 * view.deeds().turns_veiled / std::max(view.turns(), 1), 100)}),
          !foes.empty()                      ? fill("They slew {}.", {foes})
          : view.deeds().kinds_overcome == 0 ? "They overcame nothing."
                                             : fill("They overcame {} of creature.",
                                                    {counted(view.deeds().kinds_overcome, "kind")}),
          finds.empty() ? "They found nothing that has a name." : fill("They found {}.", {finds}),
          fill("The end came on turn {}: {}.", {view.turns(), cause_of_end(session)})};
}

}  // namespace gloam::ui
