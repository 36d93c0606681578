#include "game/ui/drawing/controls.hpp"

#include <cstdlib>

namespace gloam::ui {

std::vector<protocol::Key> repeated_key(int count, protocol::Key forward, protocol::Key back) {
  std::vector<protocol::Key> keys(std::abs(count), count < 0 ? back : forward);
  return keys;
}

}  // namespace gloam::ui
