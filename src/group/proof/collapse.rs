//! The quotient by a product of symmetric and alternating groups on blocks.

use crate::{
    perm::{Order, Parity, Perm, Permutation},
    random::Random,
};

/// Points all of whose permutations, or all of whose even ones, are members.
#[derive(Clone, Debug)]
pub(super) struct Block {
    pub(super) points: Vec<usize>,
    pub(super) only_even: bool,
}

/// In the quotient a symmetric block is one point. An alternating block is two: its even and its odd orderings.
#[derive(Debug)]
pub(crate) struct Collapse {
    /// They cover all points; most points are a block of their own.
    blocks: Vec<Block>,
    /// For each point, its block and its index there.
    places: Vec<(usize, usize)>,
    /// For each block, its first point in the quotient.
    starts: Vec<usize>,
    /// For each point of the quotient, its block.
    block_at: Vec<usize>,
}

impl Collapse {
    /// The `blocks` are disjoint, and the group permutes them.
    pub(super) fn new(degree: usize, mut blocks: Vec<Block>) -> Self {
        let mut covered = vec![false; degree];
        blocks.iter().flat_map(|block| &block.points).for_each(|&point| covered[point] = true);
        let alone = (0..degree).filter(|&point| !covered[point]);
        blocks.extend(alone.map(|point| Block { points: vec![point], only_even: false }));

        let (mut places, mut starts, mut block_at) = (vec![(0, 0); degree], Vec::new(), Vec::new());
        for (which, block) in blocks.iter().enumerate() {
            block.points.iter().enumerate().for_each(|(index, &point)| places[point] = (which, index));
            starts.push(block_at.len());
            block_at.resize(block_at.len() + 1 + usize::from(block.only_even), which);
        }
        Self { blocks, places, starts, block_at }
    }

    pub(super) fn quotient_degree(&self) -> usize {
        self.block_at.len()
    }

    pub(super) fn block_sizes(&self) -> Vec<usize> {
        self.blocks.iter().map(|block| block.points.len()).collect()
    }

    pub(super) fn kernel_order(&self) -> Order {
        Order::product_of(self.blocks.iter().flat_map(|block| 2 + usize::from(block.only_even)..=block.points.len()))
    }

    /// A point that stands for this point of the quotient.
    pub(super) fn origin(&self, point: usize) -> usize {
        self.blocks[self.block_at[point]].points[0]
    }

    /// The image in the quotient, or a point of a block that `perm` does not take to a block like it.
    pub(super) fn project(&self, perm: &Perm) -> Result<Perm, usize> {
        let mut images = Vec::with_capacity(self.quotient_degree());
        for Block { points, only_even } in &self.blocks {
            let lands = |index: usize| self.places[perm.image(points[index])];
            let (target, _) = lands(0);
            let alike = self.blocks[target].points.len() == points.len() && self.blocks[target].only_even == *only_even;
            if let Some(stray) = (0..points.len()).find(|&index| !alike || lands(index).0 != target) {
                return Err(points[stray]);
            }
            let start = self.starts[target];
            if *only_even {
                let odd = Perm::from_fn(points.len(), |index| lands(index).1).parity() == Parity::Odd;
                images.extend([start + usize::from(odd), start + usize::from(!odd)]);
            } else {
                images.push(start);
            }
        }
        Ok(Perm::of_images(&images))
    }

    /// Uniform among the members with this image in the quotient.
    pub(super) fn random_lift(&self, quotient: &Perm, random: &mut Random) -> Perm {
        let mut images = vec![0; self.places.len()];
        for (block, &start) in self.blocks.iter().zip(&self.starts) {
            let target = self.block_at[quotient.image(start)];
            let mut indices: Vec<usize> = (0..block.points.len()).collect();
            random.shuffle(&mut indices);
            let wanted = Parity::of(quotient.image(start) - self.starts[target]);
            if block.only_even && Perm::from_fn(indices.len(), |index| indices[index]).parity() != wanted {
                indices.swap(0, 1);
            }
            block
                .points
                .iter()
                .zip(indices)
                .for_each(|(&point, index)| images[point] = self.blocks[target].points[index]);
        }
        Perm::of_images(&images)
    }
}
