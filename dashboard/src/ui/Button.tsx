import { Button as BaseButton } from '@base-ui/react/button';
import type { ComponentProps } from 'react';

interface Props extends Omit<ComponentProps<'button'>, 'className'> {
  kind?: 'plain' | 'primary' | 'danger' | 'small';
}

export function Button({ kind = 'plain', type = 'button', ...rest }: Props) {
  return <BaseButton className={`button ${kind}`} type={type} focusableWhenDisabled {...rest} />;
}
