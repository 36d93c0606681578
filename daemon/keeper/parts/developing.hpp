#pragma once

#include "daemon/keeper/parts/sequence_sieve.hpp"

namespace gloam::keeper {

/// Reads a ttyrec from standard input. Writes a frame for each change of screen to standard output:
/// milliseconds since the start, and the difference.
void develop_ttyrec(Charset charset);

}  // namespace gloam::keeper
