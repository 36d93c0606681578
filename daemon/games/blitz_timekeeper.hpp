#pragma once

namespace gloam::daemon {

class BlitzTimekeeper {};

}  // namespace gloam::daemon
