// Plays a pack through the part of kineo.h that a build with KINEO_C_PACKS_ONLY has.
#include <kineo/kineo.h>
#include <stdio.h>

int main(int argc, char** argv) {
    kineo_library pack;
    kineo_asset knight;
    kineo_world world;
    kineo_list list;
    kineo_list_data data = {.size = sizeof data};
    if (argc != 2 || kineo_pack_open(argv[1], &pack) || kineo_library_asset(pack, "knight", &knight) ||
        kineo_world_create(NULL, &world) || kineo_world_add(world, knight, "walk", NULL, NULL) ||
        kineo_list_create(&list) || kineo_world_draw(world, list, NULL) || kineo_list_get_data(list, &data))
        fputs(kineo_message(), stderr);
    return data.run_count == 0;
}
