#include <algorithm>
#include <cmath>

#include "kineo/skeleton/blend.hpp"
#include "model/channels.hpp"
#include "model/longest_time.hpp"
#include "skeleton/clip_table.hpp"
#include "skeleton/mixing.hpp"

namespace kineo::detail {
namespace {

/// Lays the samples of one clip over a pose.
class ClipApplier {
public:
    ClipApplier(LocalPose& pose, const Skeleton& skeleton, Flicks time, float weight, LayerMode mode)
        : pose_{pose}, skeleton_{skeleton}, time_{time}, weight_{weight}, mode_{mode} {}

    void apply(const ClipTable& table) {
        if (pose_.samples.size() < table.lines.columns()) pose_.samples.resize(table.lines.columns());
        table.lines.sample(time_.count(), pose_.samples);
        for (const Column& rotation : table.wrapped) wrap(rotation);
        apply_bones(table);
        for (const Column& column : table.others) {
            if (column.first_time <= time_) apply_other(column);
        }
    }

private:
    void wrap(const Column& rotation) {
        const float setup = skeleton_.bones[rotation.target].setup.rotation;
        float& value = pose_.samples[rotation.column];
        const float turn = value - setup;
        if (short_way(turn) != turn && time_ < skeleton_.keys[rotation.keys.end() - 1].time) {
            value = setup + short_way(turn);
        }
    }

    void apply_bones(const ClipTable& table) {
        const std::span<float> values = pose_.bones.all();
        const std::span<const float> samples = pose_.samples;
        const std::span<const std::uint32_t> places = table.bone_places;
        if (weight_ == 1 && mode_ != LayerMode::add && time_ >= table.all_bones_set) {
            for (std::size_t i = 0; i < places.size(); ++i) values[places[i]] = samples[i];
            return;
        }
        for (std::size_t i = 0; i < places.size(); ++i) {
            const Column& bone = table.bones[i];
            if (bone.first_time <= time_) values[places[i]] = mixed_bone(bone, values[places[i]], samples[i]);
        }
    }

    [[nodiscard]] float mixed_bone(const Column& bone, float from, float to) const {
        if (mode_ == LayerMode::add) {
            return from + (to - member(skeleton_.bones[bone.target].setup, bone.channel)) * weight_;
        }
        if (is_scale(bone.channel)) return mix_scale(from, to, weight_);
        if (bone.channel == Channel::rotation && mode_ == LayerMode::replace) return mix_rotation(from, to, weight_);
        return mix_number(from, to, weight_);
    }

    void apply_other(const Column& column) {
        const float sample = pose_.samples[column.column];
        if (is_color(column.channel)) {
            float& value = member(pose_.colors[column.target], column.channel);
            const float least = column.channel >= Channel::add_red ? -1 : 0;
            value = std::clamp(mix_number(value, sample, weight_), least, 1.0F);
        } else if (is_constraint_number(column.channel)) {
            float& value = member(pose_.constraints[column.target], column.channel);
            value = adds_to_constraint(column) ? value + sample * weight_ : mix_number(value, sample, weight_);
        } else {
            apply_key(column, column.keys.first + static_cast<std::uint32_t>(sample));
        }
    }

    [[nodiscard]] bool adds_to_constraint(const Column& column) const {
        if (mode_ != LayerMode::add || !skeleton_.rules.adds_to_constraints) return false;
        const Channel channel = column.channel;
        if (channel == Channel::mix) return skeleton_.constraints[column.target].kind == ConstraintKind::slider;
        return (channel >= Channel::mix_rotation && channel <= Channel::position) || channel == Channel::wind ||
               channel == Channel::gravity;
    }

    void apply_key(const Column& column, std::uint32_t key_index) {
        const TimelineKey& key = skeleton_.keys[key_index];
        const std::uint32_t target = column.target;
        switch (column.channel) {
            case Channel::inherit: pose_.inherit[target] = static_cast<Inherit>(key.item); break;
            case Channel::placeholder:
                pose_.attachments[target] = worn_attachment(pose_.outfit, PlaceholderId{key.item});
                break;
            case Channel::bend_positive: pose_.constraints[target].bend_positive = key.item != 0; break;
            case Channel::compress: pose_.constraints[target].compress = key.item != 0; break;
            case Channel::stretch: pose_.constraints[target].stretch = key.item != 0; break;
            case Channel::deform: apply_deform(column, key_index); break;
            case Channel::sequence: apply_sequence(AttachmentId{target}, key); break;
            case Channel::draw_order: arrange(pose_.draw_order, skeleton_.slots.size(), key); break;
            case Channel::folder_order: arrange_folder(skeleton_.folders[target], key); break;
            default: break;
        }
    }

    void apply_deform(const Column& column, std::uint32_t key_index) {
        const std::span<float> offsets = keyed_deform(pose_, AttachmentId{column.target});
        if (mode_ != LayerMode::add) {
            for (float& offset : offsets) offset *= 1 - weight_;
        }
        const auto add = [&](std::uint32_t key, float factor) {
            const Deform& deform = skeleton_.deforms[skeleton_.keys[key].item];
            const std::span numbers = slice(skeleton_.numbers, deform.numbers);
            const std::span changed = offsets.subspan(deform.first, numbers.size());
            for (std::size_t i = 0; i < numbers.size(); ++i) changed[i] += numbers[i] * factor;
        };
        const float share = pose_.samples[column.column + 1];
        add(key_index, (1 - share) * weight_);
        if (share != 0) add(key_index + 1, share * weight_);
    }

    void apply_sequence(AttachmentId attachment, const TimelineKey& key) {
        const Sequence& sequence = skeleton_.sequences[key.item];
        AttachmentValues& values = keyed_values(pose_, attachment);
        values.mode = sequence.mode;
        values.step = sequence.first;
        if (sequence.mode == SequenceMode::hold || sequence.delay == 0) return;
        // The margin keeps a delay that was rounded up from showing each picture a moment late.
        const double steps = to_seconds(time_ - key.time) / sequence.delay + 0.00001;
        values.step += static_cast<std::uint64_t>(std::min(steps, 1e15));
    }

    /// Makes `order` the numbers below `count`, moved as the key says.
    void arrange(std::vector<SlotId>& order, std::size_t count, const TimelineKey& key) const {
        const std::span moves = slice(skeleton_.slot_moves, skeleton_.orders[key.item].moves);
        // The second half marks the slots that have a place.
        order.assign(2 * count, SlotId::none);
        for (const auto [from, to] : moves) order[to] = order[count + from] = SlotId{from};
        std::size_t place = 0;
        for (std::uint32_t slot = 0; slot < count; ++slot) {
            if (order[count + slot] != SlotId::none) continue;
            while (order[place] != SlotId::none) ++place;
            order[place] = SlotId{slot};
        }
        order.resize(count);
    }

    void arrange_folder(const SlotFolder& folder, const TimelineKey& key) {
        const std::span slots = slice(skeleton_.slot_lists, folder.slots);
        std::vector<SlotId>& order = pose_.reordered;
        arrange(order, slots.size(), key);
        // What follows the order marks the folder's slots.
        order.resize(slots.size() + skeleton_.slots.size(), SlotId::none);
        for (const SlotId slot : slots) order[slots.size() + index(slot)] = slot;
        std::size_t next = 0;
        for (SlotId& slot : pose_.draw_order) {
            if (order[slots.size() + index(slot)] != SlotId::none) slot = slots[index(order[next++])];
        }
    }

    LocalPose& pose_;
    const Skeleton& skeleton_;
    Flicks time_;
    float weight_;
    LayerMode mode_;
};

}  // namespace
}  // namespace kineo::detail

void kineo::apply_clip(LocalPose& pose, const ClipTime& at, float weight, LayerMode mode) {
    const detail::AssetData& asset = detail::AssetData::of(pose.asset);
    if (!asset.skeleton || detail::index(at.clip) >= asset.clips.size() || !std::isfinite(weight)) return;
    const Flicks time = std::clamp(at.time, Flicks{}, detail::longest_time);
    detail::ClipApplier{pose, *asset.skeleton, time, weight, mode}.apply(
        detail::BlendTables::of(asset).clip(at.clip, at.last_pass));
}
