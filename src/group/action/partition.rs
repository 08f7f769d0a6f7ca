//! Union–find on points.

use crate::perm::{Perm, Permutation};
use std::mem;

#[derive(Clone, Debug)]
pub(crate) struct Partition {
    parents: Vec<u32>,
    sizes: Vec<u32>,
}

impl Partition {
    pub(crate) fn new(degree: usize) -> Self {
        Self { parents: (0..degree as u32).collect(), sizes: vec![1; degree] }
    }

    /// The point that stands for the class of `point`.
    pub(crate) fn find(&mut self, mut point: usize) -> usize {
        while self.parents[point] as usize != point {
            self.parents[point] = self.parents[self.parents[point] as usize];
            point = self.parents[point] as usize;
        }
        point
    }

    pub(crate) fn size_of(&mut self, point: usize) -> usize {
        let root = self.find(point);
        self.sizes[root] as usize
    }

    /// Whether the two were apart.
    pub(crate) fn join(&mut self, a: usize, b: usize) -> bool {
        let (mut larger, mut smaller) = (self.find(a), self.find(b));
        if larger == smaller {
            return false;
        }
        if self.sizes[larger] < self.sizes[smaller] {
            mem::swap(&mut larger, &mut smaller);
        }
        self.parents[smaller] = larger as u32;
        self.sizes[larger] += self.sizes[smaller];
        true
    }

    /// Joins each of `points` with its image, and says whether anything changed.
    pub(crate) fn join_images(&mut self, points: impl IntoIterator<Item = usize>, perm: &Perm) -> bool {
        points.into_iter().fold(false, |changed, point| self.join(point, perm.image(point)) | changed)
    }

    /// The classes of two or more points, each sorted, in order of their least points.
    pub(crate) fn large_classes(&mut self) -> Vec<Vec<usize>> {
        let mut index_of_root = vec![u32::MAX; self.parents.len()];
        let mut classes: Vec<Vec<usize>> = Vec::new();
        for point in 0..self.parents.len() {
            let root = self.find(point);
            if self.sizes[root] > 1 {
                if index_of_root[root] == u32::MAX {
                    index_of_root[root] = classes.len() as u32;
                    classes.push(Vec::with_capacity(self.sizes[root] as usize));
                }
                classes[index_of_root[root] as usize].push(point);
            }
        }
        classes
    }

    /// Every class, each sorted, in order of their least points.
    pub(crate) fn classes(&mut self) -> Vec<Vec<usize>> {
        let mut classes = self.large_classes();
        classes.extend((0..self.parents.len()).filter(|&point| self.size_of(point) == 1).map(|point| vec![point]));
        classes.sort_by_key(|class| class[0]);
        classes
    }
}
