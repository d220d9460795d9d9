#pragma once

// All of kineo. Data goes one way:
//
//     file --load--> Asset --Player or World--> DrawList --Renderer, or your own--> pixels

#include "kineo/draw/draw_list.hpp"
#include "kineo/formats/load.hpp"
#include "kineo/image/movie.hpp"
#include "kineo/image/picture.hpp"
#include "kineo/model/asset_builder.hpp"
#include "kineo/play/player.hpp"
#include "kineo/raster/renderer.hpp"
#include "kineo/world/world.hpp"
