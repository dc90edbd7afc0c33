claims:
  - id: roformer-paper
    basis: metadata
    arxiv: 2104.09864v5
    title: 'RoFormer: Enhanced Transformer with Rotary Position Embedding'
    authors:
      - Jianlin Su
      - Yu Lu
      - Shengfeng Pan
      - Ahmed Murtadha
      - Bo Wen
      - Yunfeng Liu
    submitted: 2021-04-20
    statement:
      zh: RoFormer 论文于 2021 年 4 月 20 日首次提交到 arXiv。
      en: The RoFormer paper was first submitted to arXiv on 20 April 2021.

  - id: rope-abstract
    arxiv: 2104.09864v5
    quote: the proposed RoPE encodes the absolute position with a rotation matrix and meanwhile incorporates the explicit relative position dependency in self-attention formulation. Notably, RoPE enables valuable properties, including the flexibility of sequence length, decaying inter-token dependency with increasing relative distances, and the capability of equipping the linear self-attention with relative position encoding.
    statement:
      zh: RoPE 按绝对位置做旋转，从而把相对位置带入注意力。作者列出的性质有：长度灵活、依赖随距离衰减、可用于线性注意力。
      en: RoPE rotates by absolute position and so brings relative position into attention. Its authors list flexible length, decay with distance, and use in linear attention.
    translation:
      zh: 所提出的 RoPE 用旋转矩阵编码绝对位置，同时在自注意力的公式中纳入显式的相对位置依赖。值得注意的是，RoPE 具备一些有价值的性质，包括序列长度的灵活性、词元间的依赖随相对距离增大而衰减，以及为线性自注意力配备相对位置编码的能力。

  - id: rope-goal
    arxiv: 2104.09864v5
    quote: we hope that the inner product encodes position information only in the relative form
    statement:
      zh: RoPE 的设计目标，是让内积只以相对的形式包含位置信息。
      en: RoPE's design goal is an inner product that carries position only in relative form.
    translation:
      zh: 我们希望内积只以相对的形式编码位置信息

  - id: rope-rotate
    arxiv: 2104.09864v5
    quote: 'incorporating the relative position embedding is straightforward: simply rotate the affine-transformed word embedding vector by amount of angle multiples of its position index and thus interprets the intuition behind Rotary Position Embedding.'
    statement:
      zh: RoPE 把经过变换的词向量旋转一个角度，角度与位置序号成正比。
      en: RoPE rotates the transformed word vector by an angle proportional to its position.
    translation:
      zh: 引入相对位置嵌入很简单：只需旋转经过仿射变换的词嵌入向量，转角是其位置序号的倍数，这也就解释了旋转位置嵌入背后的直觉。

  - id: rope-pairs
    arxiv: 2104.09864v5
    quote: we divide the d-dimension space into d/2 sub-spaces and combine them in the merit of the linearity of the inner product
    statement:
      zh: RoPE 把 d 维空间分成 d/2 个子空间，再把各自的结果合起来。
      en: RoPE splits the d dimensions into d/2 subspaces and combines their results.
    translation:
      zh: 我们把 d 维空间划分为 d/2 个子空间，并利用内积的线性把它们组合起来

  - id: rope-frequencies
    arxiv: 2104.09864v5
    quote: Following Vaswani et al. [2017], we set θ_i = 10000^{−2i/d}.
    statement:
      zh: RoPE 沿用了最初的 Transformer 的频率，底数为 10000。
      en: RoPE takes its frequencies, with base 10000, from the original Transformer.
    translation:
      zh: 沿用 Vaswani 等人 [2017] 的做法，我们取 θ_i = 10000^(−2i/d)。

  - id: rope-linear
    arxiv: 2104.09864v5
    quote: Since RoPE injects position information by rotation, which keeps the norm of hidden representations unchanged, we can combine RoPE with linear attention
    statement:
      zh: 旋转不改变向量的长度，因此 RoPE 可以与线性注意力结合。
      en: Rotation leaves a vector's length unchanged, which lets RoPE be combined with linear attention.
    translation:
      zh: 由于 RoPE 通过旋转注入位置信息，而旋转保持隐藏表示的范数不变，我们可以把 RoPE 与线性注意力结合起来

  - id: rope-decay
    arxiv: 2104.09864v5
    quote: Following Vaswani et al. [2017], we set θ_i = 10000^{−2i/d}. One can prove that this setting provides a long-term decay property (refer to Section (3.4.3) for more details), which means the inner-product will decay when the relative position increase.
    statement:
      zh: RoFormer 称内积会随相对距离增大而衰减，并把论证放在 3.4.3 节。
      en: RoFormer says that the inner product decays as relative distance grows, and refers to section 3.4.3 for the argument.
    translation:
      zh: 沿用 Vaswani 等人 [2017] 的做法，我们取 θ_i = 10000^(−2i/d)。可以证明，这一设定带来远程衰减的性质（详见 3.4.3 节），即内积会随相对位置的增大而衰减。

  - id: rope-bound
    statement:
      zh: RoFormer 为内积推导了一个上界，随距离衰减的是上界里 |S_i| 的平均值。
      en: RoFormer derives an upper bound on the inner product. What decays with distance is the mean of |S_i| in that bound.
    support:
      - arxiv: 2104.09864v5
        quote: ∑^(d/2−1)_(i=0) |S_(i+1)||(h_(i+1) − h_i)| ≤ ( max i |h_(i+1) − h_i|) ∑^(d/2−1)_(i=0) |S_(i+1)|
        translation:
          zh: （不等式）左边的和，不超过 |h_(i+1) − h_i| 的最大值与各个 |S_(i+1)| 之和的乘积。
      - arxiv: 2104.09864v5
        quote: Note that the value of 1/(d/2) ∑^(d/2)_(i=1) |S_i| decay with the relative distance m − n increases by setting θ_i = 10000^{−2i/d}, as shown in Figure (2).
        translation:
          zh: 注意，取 θ_i = 10000^(−2i/d) 时，1/(d/2) ∑|S_i| 的值随相对距离 m − n 的增大而衰减，如图 2 所示。
      - arxiv: 2104.09864v5
        quote: 'Figure 2: Long-term decay of RoPE.'
        translation:
          zh: 图 2：RoPE 的远程衰减。

  - id: rope-unexplained
    arxiv: 2104.09864v5
    quote: Although we have proved that our model has favourable property of long-term decay for intern-token products, Section (3.3), which is similar to the existing position encoding mechanisms, our model shows superior performance on long texts than peer models, we have not come up with a faithful explanation.
    statement:
      zh: RoFormer 的作者说，对于自己的模型在长文本上为何优于同类，他们还没有可靠的解释。
      en: RoFormer's authors say that they have no faithful explanation of why their model beats its peers on long texts.
    translation:
      zh: 尽管我们已经证明，我们的模型与现有的位置编码机制类似，词元间的乘积具有远程衰减这一良好性质（3.3 节），但我们的模型在长文本上的表现优于同类模型，对此我们还没有找到可靠的解释。
