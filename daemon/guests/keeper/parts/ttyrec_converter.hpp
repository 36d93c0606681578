#pragma once

#include "daemon/guests/keeper/parts/sequence_filter.hpp"

namespace gloam::keeper {

/// Reads a ttyrec from standard input. Writes a frame for each change of screen to standard output:
/// milliseconds since the start, and the difference.
void convert_ttyrec_to_frames(Charset charset);

}  // namespace gloam::keeper
