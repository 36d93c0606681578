#pragma once

namespace gloam::keeper {

/// Reads a ttyrec from standard input. Writes a frame for each change of screen to standard output:
/// milliseconds since the start, and the difference.
void develop_ttyrec();

}  // namespace gloam::keeper
