#include "game/ui/records/drama.hpp"

#include <algorithm>

namespace gloam::ui {

int drama_of(const rules::View& view) {
  int hunters = 0;
  bool sees_unique = false;
  for (int index = 0; index < view.monsters_in_view(); ++index) {
    const rules::Sighting monster = view.sighting(index);
    if (!monster.is_ally) {
      hunters += monster.awareness == rules::Awareness::hunting && !monster.lurking ? 1 : 0;
      sees_unique = sees_unique || about(monster.kind).unique;
    }
  }
  const rules::Actor& self = view.self();
  const int most_health = std::max<int>(self[rules::Attribute::health], 1);
  // Wounds last, so they count for much only while something may add to them.
  const int wounds = (hunters > 0 ? 40 : 15) * (most_health - self.health) / most_health;
  const int hunt = hunters > 0 ? 10 + 5 * std::min(hunters, 3) : 0;
  const int depth = 15 * view.deepest() / view.last_depth();
  return std::clamp(wounds + hunt + depth + (sees_unique || view.has_ember() ? 20 : 0), 0, 100);
}

}  // namespace gloam::ui
